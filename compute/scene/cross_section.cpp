#include "compute/scene/cross_section.h"

#include <algorithm>
#include <map>

namespace fluxarium {
namespace {

/// The vertex below the plane, then the one that is not.
using Edge = std::pair<std::uint32_t, std::uint32_t>;

/// For each triangle that the plane cuts, from the edge that runs down through it to the one that runs up.
std::multimap<Edge, Edge> cutsOf(const TriangleMesh& mesh, int axis, double level) {
  std::multimap<Edge, Edge> cuts;
  for (const auto& triangle : mesh.triangles) {
    std::optional<Edge> down;
    std::optional<Edge> up;
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = triangle.at(corner);
      const std::uint32_t to = triangle.at((corner + 1) % 3);
      const bool startsBelow = mesh.vertices[from][axis] < level;
      if (startsBelow != (mesh.vertices[to][axis] < level)) {
        (startsBelow ? up : down) = startsBelow ? Edge{from, to} : Edge{to, from};
      }
    }
    if (down && up) {
      cuts.emplace(*down, *up);
    }
  }
  return cuts;
}

double signedArea(const Polygon& polygon) {
  double twice = 0;
  for (std::size_t index = 2; index < polygon.points.size(); ++index) {
    const glm::dvec2 a = polygon.points[index - 1] - polygon.points[0];
    const glm::dvec2 b = polygon.points[index] - polygon.points[0];
    twice += a.x * b.y - a.y * b.x;
  }
  return twice / 2;
}

}  // namespace

std::vector<Contour> crossSection(const TriangleMesh& mesh, int axis, double level) {
  const int first = axis == 0 ? 1 : 0;
  const int second = axis == 2 ? 1 : 2;
  std::multimap<Edge, Edge> cuts = cutsOf(mesh, axis, level);
  std::vector<Contour> contours;
  while (!cuts.empty()) {
    Contour& contour = contours.emplace_back();
    for (auto cut = cuts.begin(); cut != cuts.end();) {
      const auto [edge, next] = *cut;
      const glm::dvec3 low = mesh.vertices[edge.first];
      const glm::dvec3 along = mesh.vertices[edge.second] - low;
      const glm::dvec3 point = low + along * ((level - low[axis]) / along[axis]);
      contour.polygon.points.emplace_back(point[first], point[second]);
      cuts.erase(cut);
      cut = cuts.find(next);
    }
    // An outer edge runs anticlockwise about the axis, and x, z, y is a left-handed set.
    contour.isHole = (signedArea(contour.polygon) < 0) != (axis == 1);
  }
  std::ranges::stable_sort(contours, {}, [](const Contour& contour) { return -std::abs(signedArea(contour.polygon)); });
  return contours;
}

}  // namespace fluxarium
