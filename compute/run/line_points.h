#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>
#include <vector>

#include "compute/run/profile.h"

namespace fluxarium {

inline constexpr float kGapInProfile = std::numeric_limits<float>::quiet_NaN();

/// Where a Profile's values lie: at most `spacing` apart, unless that would take more points than a plot can show. None
/// for a line that reaches beyond any scene.
inline std::vector<glm::dvec3> pointsAlong(const Segment& line, double spacing) {
  constexpr double kMostIntervals = 2047;
  constexpr double kFarthest = 1e9;
  if (!(glm::length(line.from) < kFarthest && glm::length(line.to) < kFarthest)) {
    return {};
  }
  const double intervals = std::clamp(std::ceil(glm::distance(line.from, line.to) / spacing), 1.0, kMostIntervals);
  std::vector<glm::dvec3> points;
  for (int index = 0; index <= intervals; ++index) {
    points.push_back(glm::mix(line.from, line.to, index / intervals));
  }
  return points;
}

}  // namespace fluxarium
