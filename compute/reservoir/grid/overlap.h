#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <optional>

#include "compute/reservoir/grid/geometry.h"

namespace fluxarium::reservoir {

/// A cell's side between two pillars, by the depths at which its edges meet the first and the second.
struct Side {
  std::array<double, 2> top{};
  std::array<double, 2> bottom{};

  bool liesAbove(const Side& other) const { return bottom[0] <= other.top[0] && bottom[1] <= other.top[1]; }
};

/// The area, times the normal, of what two sides between the same pillars share. Empty if they only touch, or not that.
std::optional<glm::dvec3> overlapOf(const Side& a, const Side& b, const Pillar& first, const Pillar& second);

}  // namespace fluxarium::reservoir
