#pragma once

#include <glm/vec3.hpp>

#include <string>
#include <vector>

namespace fluxarium {

/// A straight line through a picture's world. In 2-D, z is zero.
struct Segment {
  glm::dvec3 from{0};
  glm::dvec3 to{0};

  bool operator==(const Segment&) const = default;
};

/// The field in view along a Segment.
struct Profile {
  Segment line;
  std::string label;  ///< "Ez"
  std::string unit;
  bool isSi = true;  ///< As in Column.
  /// At even distances, with both ends among them. NaN where there is nothing: outside the domain, the water or the
  /// map.
  std::vector<float> values;
};

}  // namespace fluxarium
