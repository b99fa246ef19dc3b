#include "render/space/glass_painter.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "render/palette.h"
#include "render/space/mesh_shape.h"

namespace fluxarium::render {
namespace {

using Vertices = std::vector<Triangles::Vertex>;

/// As a share of its depth, how far glass is moved along the line of sight to settle a tie with a solid.
constexpr double kTie = 2e-3;

double halfWidthOf(const Canvas& canvas) {
  return std::max(0.5, 0.6 * canvas.scale);
}

/// The point that shows at the same pixel, but `lead` nearer.
glm::dvec3 broughtForward(glm::dvec3 point, double lead) {
  return point * std::max(0.5, 1 - kTie - lead / glm::length(point));
}

/// A strip of constant width on the screen, from ends in view coordinates.
void addEdge(Vertices& vertices, const SpaceView& view, glm::dvec3 from, glm::dvec3 to, glm::dvec4 color) {
  const double nearest = 1.01 * view.perspective.nearest();
  if (from.z > to.z) {
    std::swap(from, to);
  }
  if (to.z <= nearest) {
    return;
  }
  if (from.z < nearest) {
    from += (to - from) * ((nearest - from.z) / (to.z - from.z));
  }
  const glm::dvec2 run = glm::dvec2{to} / to.z - glm::dvec2{from} / from.z;
  if (glm::length(run) == 0) {
    return;
  }
  const double reach = halfWidthOf(view.canvas) + 0.5;
  const glm::dvec3 across = glm::normalize(glm::dvec3{-run.y, run.x, 0}) / view.perspective.focalLength;
  for (const int corner : {0, 1, 2, 2, 1, 3}) {
    const glm::dvec3 end = corner < 2 ? from : to;
    const double side = corner % 2 == 0 ? -reach : reach;
    vertices.push_back({{end + across * (side * end.z), side}, color});
  }
}

void addMesh(Vertices& back, Vertices& front, const SpaceView& view, const MeshLayer& layer, double bulge) {
  const TriangleMesh& mesh = *layer.mesh;
  const bool isOpening = layer.style == MeshLayer::Style::Opening;
  const Palette palette = paletteOf(view.theme);
  const glm::dvec3 ink{channelsOf(isOpening ? palette.opening : palette.glass)};
  const glm::dmat4 viewFromMesh = view.viewFromWorld() * layer.worldFromMesh;
  const auto pointOf = [&](std::uint32_t vertex) {
    return glm::dvec3{viewFromMesh * glm::dvec4{mesh.vertices[vertex], 1}};
  };

  const std::vector<glm::dvec3> normals = faceNormals(mesh);
  const glm::dvec3 middle = view.perspective.viewFromWorld(view.bounds.center());
  std::vector<bool> inFront;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const glm::dvec3 corner = pointOf(mesh.triangles[i][0]);
    const glm::dvec3 normal = glm::dmat3{viewFromMesh} * normals[i];
    // An opening may face either way.
    const bool inwards = isOpening && glm::dot(normal, corner - middle) < 0;
    inFront.push_back((glm::dot(normal, corner) < 0) != inwards);

    const bool isBottom = (glm::dmat3{layer.worldFromMesh} * normals[i]).z < -0.7;
    const double behind = isBottom ? 0.13 : 0.06;
    const double opacity = inFront[i] ? 0.025 : behind;
    const glm::dvec4 color{ink, isOpening ? 0.22 : opacity};
    Vertices& side = inFront[i] ? front : back;
    for (const std::uint32_t vertex : mesh.triangles[i]) {
      const glm::dvec3 point = pointOf(vertex);
      side.push_back({{inFront[i] ? broughtForward(point, bulge) : point * (1 + kTie), 0}, color});
    }
  }

  for (const Crease& crease : creasesOf(mesh)) {
    const bool near = inFront[crease.triangles[0]] || inFront[crease.triangles[1]];
    const double lead = near ? bulge : 0;
    addEdge(near ? front : back, view, broughtForward(pointOf(crease.vertices[0]), lead),
            broughtForward(pointOf(crease.vertices[1]), lead), {ink, near ? 0.7 : 0.45});
  }
}

/// Its faces are the mesh painter's.
void addCreases(Vertices& front, const SpaceView& view, const MeshLayer& layer) {
  constexpr std::size_t kMostTriangles = 2000;
  if (layer.mesh->triangles.size() > kMostTriangles) {
    return;
  }
  const glm::dmat4 viewFromMesh = view.viewFromWorld() * layer.worldFromMesh;
  const auto pointOf = [&](std::uint32_t vertex) {
    return broughtForward(viewFromMesh * glm::dvec4{layer.mesh->vertices[vertex], 1}, 0);
  };
  for (const Crease& crease : creasesOf(*layer.mesh)) {
    addEdge(front, view, pointOf(crease.vertices[0]), pointOf(crease.vertices[1]),
            {glm::dvec3{channelsOf(paletteOf(view.theme).glass)}, 0.6});
  }
}

}  // namespace

void GlassPainter::arrange(const SpaceView& view, std::span<const MeshLayer> meshes, double bulge) {
  Vertices back;
  Vertices front;
  for (const MeshLayer& layer : meshes) {
    if (layer.mesh && (layer.style == MeshLayer::Style::Glass || layer.style == MeshLayer::Style::Opening)) {
      addMesh(back, front, view, layer, bulge);
    } else if (layer.style == MeshLayer::Style::Clear) {
      addCreases(front, view, layer);
    }
  }
  back_.assign(back);
  front_.assign(front);
}

void GlassPainter::drawBack(const SpaceView& view) const {
  const Blending over{Blending::Mode::Over};
  view.use(program_);
  program_.set("halfWidth", halfWidthOf(view.canvas));
  program_.set("testsDepth", 0);
  // The sampler goes unread, but must not be left on the depth buffer that is being drawn into.
  program_.set("solidDepth", 7);
  glDepthMask(GL_FALSE);
  back_.draw();
  glDepthMask(GL_TRUE);
}

void GlassPainter::drawFront(const SpaceView& view, const Texture& solidDepth) const {
  const Blending over{Blending::Mode::Over};
  view.use(program_);
  program_.set("testsDepth", 1);
  program_.set("solidDepth", solidDepth, 0);
  front_.draw();
}

}  // namespace fluxarium::render
