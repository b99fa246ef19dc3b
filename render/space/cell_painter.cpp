#include "render/space/cell_painter.h"

#include <algorithm>

#include "render/cell_colors.h"
#include "render/palette.h"

namespace fluxarium::render {
namespace {

constexpr int kVerticesInFace = 4;
constexpr std::array kFaceIndices{0, 1, 2, 0, 2, 3};
/// As many as indices of 16 bits reach.
constexpr std::size_t kFacesInBatch = 65536 / kVerticesInFace;
constexpr double kEdgeInk = 0.3;
constexpr double kSeamInk = 0.62;

QColor inkOf(Rgb color) {
  return {color.red, color.green, color.blue};
}

}  // namespace

CellPainter::CellPainter() {
  std::vector<GLushort> indices;
  indices.reserve(kFacesInBatch * kFaceIndices.size());
  for (std::size_t face = 0; face < kFacesInBatch; ++face) {
    for (const int index : kFaceIndices) {
      indices.push_back(static_cast<GLushort>(kVerticesInFace * face + index));
    }
  }
  glBindVertexArray(array_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span{indices}.size_bytes()), indices.data(),
               GL_STATIC_DRAW);
  glBindVertexArray(0);
}

void CellPainter::draw(const SpaceView& view, const CellBuffer& cells, const ColorTable& colors,
                       const ColorScale& scale) const {
  const CellLayer& layer = *cells.layer();
  if (layer.count == 0) {
    return;
  }
  view.use(program_);
  colors.apply(program_, scale);
  cells.bind(program_);
  program_.set("viewFromWorld", view.viewFromWorld());
  program_.set("inDecades", scale.inDecades ? 1 : 0);
  program_.set("mixture", layer.mixture ? 1 : 0);
  for (std::size_t part = 0; const char* const name : {"blue", "green", "red"}) {
    program_.set(name, glm::dvec3{channelsOf(inkOf(kHues.at(part++)))});
  }
  program_.set("edgeWidth", std::max(1.0, view.canvas.scale));
  program_.set("edgeInk", layer.edges ? kEdgeInk : 0.0);
  program_.set("seamInk", layer.edges ? kSeamInk : 0.0);

  // The two sides of a fault lie in one surface, and only the one that faces the eye may show.
  const Enabled culling{GL_CULL_FACE};
  glCullFace(GL_BACK);
  glFrontFace(GL_CCW);
  glBindVertexArray(array_.name());
  for (std::size_t first = 0; first < layer.count; first += kFacesInBatch) {
    const std::size_t faces = std::min(kFacesInBatch, layer.count - first);
    glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(faces * kFaceIndices.size()), GL_UNSIGNED_SHORT,
                             nullptr, static_cast<GLint>(first * kVerticesInFace));
  }
  glBindVertexArray(0);
}

void drawCellLines(const LinePainter& lines, const SpaceView& view, const CellLayer& layer, const Texture& solidDepth) {
  lines.draw(view, layer.outline, {{paletteOf(view.theme).glass, 1.2, 0.55}}, solidDepth);

  // A bore in the first row of small cells shows through them.
  constexpr double kLead = 7;
  // A dark rim sets a bore off from cells of its own colour.
  const QColor rim{16, 19, 24};
  for (const Bore::Style style :
       {Bore::Style::Closed, Bore::Style::Outflow, Bore::Style::LiquidInflow, Bore::Style::GasInflow}) {
    std::vector<glm::vec3> path;
    std::vector<glm::vec3> openings;
    for (const Bore& bore : layer.bores) {
      if (bore.style != style) {
        continue;
      }
      for (std::size_t to = 1; to < bore.path.size(); ++to) {
        path.insert(path.end(), {bore.path[to - 1], bore.path[to]});
      }
      openings.insert(openings.end(), bore.openings.begin(), bore.openings.end());
    }
    const QColor ink = inkOf(boreColor(style));
    lines.draw(view, path, {{rim, 4.6, 0.85, 0.24, kLead}}, solidDepth);
    lines.draw(view, openings, {{rim, 7.6, 0.85, 0.24, kLead}}, solidDepth);
    lines.draw(view, path, {{ink, 2.6, 1, 0.24, kLead}}, solidDepth);
    lines.draw(view, openings, {{ink, 5.6, 1, 0.24, kLead}}, solidDepth);
  }
}

}  // namespace fluxarium::render
