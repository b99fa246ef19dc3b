#pragma once

#include <glm/vec2.hpp>

namespace fluxarium {

/// An axis-aligned rectangle, in metres.
struct Box {
  glm::dvec2 min{0};
  glm::dvec2 max{0};

  bool operator==(const Box&) const = default;

  glm::dvec2 size() const { return max - min; }
  glm::dvec2 center() const { return 0.5 * (min + max); }
  bool empty() const { return !(min.x < max.x && min.y < max.y); }
  bool contains(glm::dvec2 point) const {
    return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
  }
};

}  // namespace fluxarium
