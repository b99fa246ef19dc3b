#pragma once

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace fluxarium {

inline double distanceToSegment(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
  const glm::dvec2 along = to - from;
  const double lengthSquared = glm::dot(along, along);
  const double share = lengthSquared > 0 ? std::clamp(glm::dot(point - from, along) / lengthSquared, 0.0, 1.0) : 0;
  return glm::length(point - from - share * along);
}

/// Both ends, and as few of the points between as keep the line within `tolerance` of them all (Douglas and Peucker).
std::vector<glm::dvec2> simplified(std::span<const glm::dvec2> line, double tolerance);

}  // namespace fluxarium
