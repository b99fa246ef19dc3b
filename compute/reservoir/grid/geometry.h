#pragma once

#include <array>
#include <cstddef>
#include <glm/vec3.hpp>

#include "compute/reservoir/case/grid.h"

namespace fluxarium::reservoir {

/// Of a place. Corner i + 2j + 4k lies on its side of greater I if i is 1, and likewise for J and K.
using Corners = std::array<glm::dvec3, 8>;

/// The straight line on which the corners of up to four columns lie.
struct Pillar {
  glm::dvec3 top{0};
  glm::dvec3 slope{0, 0, 1};  ///< The way along it for a unit of depth.

  glm::dvec3 at(double depth) const {
    return {top.x + slope.x * (depth - top.z), top.y + slope.y * (depth - top.z), depth};
  }
};

/// One whose two points are equally deep is vertical.
inline Pillar pillarOf(const Grid& grid, int i, int j) {
  const double* points = &grid.pillars[6 * (i + static_cast<std::size_t>(grid.size.x + 1) * j)];
  Pillar pillar{.top = {points[0], points[1], points[2]}};
  if (const double height = points[5] - points[2]; height != 0) {
    pillar.slope = {(points[3] - points[0]) / height, (points[4] - points[1]) / height, 1};
  }
  return pillar;
}

/// Where Grid::corners has the depth of a corner of the place at `index`.
inline std::size_t cornerSlot(glm::ivec3 size, glm::ivec3 index, int corner) {
  const std::size_t i = 2 * index.x + (corner & 1);
  const std::size_t j = 2 * index.y + ((corner >> 1) & 1);
  const std::size_t k = 2 * index.z + (corner >> 2);
  return i + 2 * (j + 2 * k * size.y) * size.x;
}

inline Corners cornersOf(const Grid& grid, int place) {
  const glm::ivec3 index = grid.indexOfPlace(place);
  Corners corners;
  for (int top = 0; top < 4; ++top) {
    const Pillar pillar = pillarOf(grid, index.x + (top & 1), index.y + (top >> 1));
    corners[top] = pillar.at(grid.corners[cornerSlot(grid.size, index, top)]);
    corners[top + 4] = pillar.at(grid.corners[cornerSlot(grid.size, index, top + 4)]);
  }
  return corners;
}

/// The mean of the corners.
inline glm::dvec3 centerOf(const Corners& corners) {
  glm::dvec3 sum{0};
  for (const glm::dvec3& corner : corners) {
    sum += corner;
  }
  return sum / 8.0;
}

/// The way from the middle of the side of lesser I, J or K to that of the opposite side.
inline glm::dvec3 spanOf(const Corners& corners, int axis) {
  const int bit = 1 << axis;
  glm::dvec3 sum{0};
  for (int corner = 0; corner < 8; ++corner) {
    if ((corner & bit) != 0) {
      sum += corners[corner] - corners[corner - bit];
    }
  }
  return sum / 4.0;
}

}  // namespace fluxarium::reservoir
