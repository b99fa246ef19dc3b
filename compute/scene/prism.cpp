#include "compute/scene/prism.h"

#include <algorithm>
#include <numeric>

namespace fluxarium {
namespace {

double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Of an anticlockwise outline, by cutting off one corner after another that has no other in it.
std::vector<std::array<std::uint32_t, 3>> trianglesOf(const std::vector<glm::dvec2>& outline) {
  std::vector<std::uint32_t> left(outline.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<std::array<std::uint32_t, 3>> triangles;
  for (std::size_t at = 0, misses = 0; left.size() >= 3; at %= left.size()) {
    const std::array ear{left[(at + left.size() - 1) % left.size()], left[at], left[(at + 1) % left.size()]};
    const std::array corners{outline[ear[0]], outline[ear[1]], outline[ear[2]]};
    const auto isWithin = [&](std::uint32_t other) {
      const glm::dvec2 point = outline[other];
      return std::ranges::count(corners, point) == 0 && turn(corners[0], corners[1], point) >= 0 &&
             turn(corners[1], corners[2], point) >= 0 && turn(corners[2], corners[0], point) >= 0;
    };
    if (misses > left.size() ||
        (turn(corners[0], corners[1], corners[2]) >= 0 && std::ranges::none_of(left, isWithin))) {
      triangles.push_back(ear);
      left.erase(left.begin() + static_cast<std::ptrdiff_t>(at));
      misses = 0;
    } else {
      ++misses;
      ++at;
    }
  }
  return triangles;
}

}  // namespace

TriangleMesh prismOf(std::vector<glm::dvec2> outline, Range heights) {
  const auto count = static_cast<std::uint32_t>(outline.size());
  double area = 0;
  for (std::uint32_t index = 0; index < count; ++index) {
    area += turn(outline.front(), outline[index], outline[(index + 1) % count]);
  }
  if (area < 0) {
    std::ranges::reverse(outline);
  }
  TriangleMesh mesh;
  for (const double z : {heights.min, heights.max}) {
    for (const glm::dvec2 point : outline) {
      mesh.vertices.emplace_back(point, z);
    }
  }
  for (const auto& [a, b, c] : trianglesOf(outline)) {
    mesh.triangles.push_back({c, b, a});
    mesh.triangles.push_back({count + a, count + b, count + c});
  }
  for (std::uint32_t index = 0; index < count; ++index) {
    const std::uint32_t next = (index + 1) % count;
    mesh.triangles.push_back({index, next, count + next});
    mesh.triangles.push_back({index, count + next, count + index});
  }
  return mesh;
}

}  // namespace fluxarium
