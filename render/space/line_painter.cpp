#include "render/space/line_painter.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "render/palette.h"

namespace fluxarium::render {
namespace {

using Style = LineLayer::Style;

LinePainter::Stroke strokeFor(Style style, const Palette& palette) {
  switch (style) {
    case Style::Path:
      return {.color = palette.path, .width = 2, .hiddenShare = 0.3};
    case Style::Monitor:
      return {.color = palette.path, .width = 1.2, .opacity = 0.8, .hiddenShare = 0.3};
    case Style::Source:
    case Style::Frustum:
      return {.color = palette.frustum, .width = 1.6, .hiddenShare = 0.35};
    case Style::Selection:
      return {.color = palette.selection, .width = 1.8, .hiddenShare = 0.45};
    case Style::Grid:
      break;
  }
  return {.color = palette.glass, .opacity = 0.3};
}

/// Swells an outline about its middle, if it would be too small to find.
glm::dmat4 swelling(const SpaceView& view, std::span<const glm::vec3> ends) {
  constexpr double kLeastDiagonal = 20;
  Box3 box{ends.front(), ends.front()};
  for (const glm::dvec3 end : ends) {
    box = {glm::min(box.min, end), glm::max(box.max, end)};
  }
  const double depth = view.perspective.viewFromWorld(box.center()).z;
  const double least = kLeastDiagonal * view.canvas.scale * depth / view.perspective.focalLength;
  const double diagonal = glm::length(box.size());
  const double factor = diagonal > 0 ? std::max(1.0, least / diagonal) : 1;
  return glm::translate(glm::scale(glm::translate(glm::dmat4{1}, box.center()), glm::dvec3{factor}), -box.center());
}

}  // namespace

void LinePainter::draw(const SpaceView& view, std::span<const LineLayer> layers, const Texture& solidDepth) const {
  const Palette palette = paletteOf(view.theme, view.canvas);
  for (const Style style :
       {Style::Grid, Style::Monitor, Style::Path, Style::Source, Style::Frustum, Style::Selection}) {
    const Stroke stroke = strokeFor(style, palette);
    // A rim in the background's colour sets a line off from a solid of any colour.
    const Stroke casing{palette.background, stroke.width + 2, 0.5};
    for (const LineLayer& layer : layers) {
      if (layer.style != style || layer.ends.empty()) {
        continue;
      }
      if (style == Style::Grid || style == Style::Monitor) {
        draw(view, layer.ends, {stroke}, solidDepth);
      } else {
        draw(view, layer.ends, {casing, stroke}, solidDepth,
             style == Style::Selection ? swelling(view, layer.ends) : glm::dmat4{1});
      }
    }
  }
}

void LinePainter::draw(const SpaceView& view, std::span<const glm::vec3> ends, std::initializer_list<Stroke> strokes,
                       const Texture& solidDepth, const glm::dmat4& worldFromEnds) const {
  static_assert(sizeof(glm::vec3) == 3 * sizeof(float));
  if (ends.size() < 2) {
    return;
  }
  const Blending over{Blending::Mode::Over};
  view.use(program_);
  program_.set("solidDepth", solidDepth, 0);
  program_.set("viewFromWorld", view.viewFromWorld() * worldFromEnds);
  program_.set("ends", 1);
  glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
  glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(ends.size_bytes()), ends.data(), GL_STREAM_DRAW);
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_BUFFER, ends_.name());
  glTexBuffer(GL_TEXTURE_BUFFER, GL_R32F, buffer_.name());

  glBindVertexArray(array_.name());
  for (const Stroke& stroke : strokes) {
    const double halfWidth = std::max(0.5, 0.5 * stroke.width * view.canvas.scale);
    program_.set("halfWidth", halfWidth);
    program_.set("leadPixels", stroke.lead ? *stroke.lead * view.canvas.scale : 3 * (halfWidth + 0.5));
    program_.set("ink", glm::dvec4{glm::dvec3{channelsOf(stroke.color)}, stroke.opacity});
    program_.set("hiddenShare", stroke.hiddenShare);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(ends.size() / 2 * 6));
  }
  glBindVertexArray(0);
  glActiveTexture(GL_TEXTURE0);
}

}  // namespace fluxarium::render
