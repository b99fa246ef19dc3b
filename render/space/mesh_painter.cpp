#include "render/space/mesh_painter.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "render/palette.h"
#include "render/space/mesh_shape.h"

namespace fluxarium::render {
namespace {

using Style = MeshLayer::Style;

bool isOpaque(const MeshLayer& layer) {
  return layer.mesh && layer.style != Style::Glass && layer.style != Style::Opening && layer.style != Style::Clear;
}

QColor paintOf(Style style, const Palette& palette) {
  if (style == Style::Fixed) {
    return palette.fixedBody;
  }
  return style == Style::Driven ? palette.drivenBody : palette.floatingBody;
}

}  // namespace

MeshPainter::Shape::Shape(const TriangleMesh& mesh) : bounds{boundsOf(mesh)} {
  const std::vector<glm::dvec3> normals = cornerNormals(mesh);
  std::vector<Triangles::Vertex> vertices;
  vertices.reserve(normals.size());
  for (const auto& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) {
      vertices.push_back({{mesh.vertices[vertex] - bounds.center(), 1}, {normals[vertices.size()], 0}});
    }
  }
  triangles.assign(vertices);
}

std::vector<Box3> MeshPainter::load(std::span<const MeshLayer> meshes) {
  std::erase_if(shapes_, [&](const auto& entry) {
    return std::ranges::find(meshes, entry.first, &MeshLayer::mesh) == meshes.end();
  });
  std::vector<Box3> boxes;
  for (const MeshLayer& layer : meshes) {
    if (layer.style == Style::Clear) {
      shapes_.try_emplace(layer.mesh, *layer.mesh);
    } else if (isOpaque(layer)) {
      boxes.push_back(movedBox(shapes_.try_emplace(layer.mesh, *layer.mesh).first->second.bounds, layer.worldFromMesh));
    }
  }
  return boxes;
}

void MeshPainter::draw(const SpaceView& view, std::span<const MeshLayer> meshes) const {
  view.use(program_);
  for (const MeshLayer& layer : meshes) {
    if (isOpaque(layer)) {
      const Shape& shape = shapes_.at(layer.mesh);
      program_.set("viewFromMesh", glm::translate(view.viewFromWorld() * layer.worldFromMesh, shape.bounds.center()));
      program_.set("paint", channelsOf(paintOf(layer.style, paletteOf(view.theme))));
      shape.triangles.draw();
    }
  }
}

void MeshPainter::drawClear(const SpaceView& view, std::span<const MeshLayer> meshes, const Texture& solidDepth) {
  for (const MeshLayer& layer : meshes) {
    if (layer.style == Style::Clear) {
      const Program& program = clear_ ? *clear_ : clear_.emplace("mesh.vert", "clear.frag");
      const Shape& shape = shapes_.at(layer.mesh);
      const Blending over{Blending::Mode::Over};
      view.use(program);
      program.set("solidDepth", solidDepth, 0);
      program.set("viewFromMesh", glm::translate(view.viewFromWorld() * layer.worldFromMesh, shape.bounds.center()));
      program.set("paint", channelsOf(paletteOf(view.theme).glass));
      shape.triangles.draw();
    }
  }
}

}  // namespace fluxarium::render
