#pragma once

#include <variant>
#include <vector>

#include "compute/scene/box.h"
#include "compute/scene/reader.h"

namespace fluxarium {

struct Circle {
  glm::dvec2 center{0};
  double radius = 0;

  bool operator==(const Circle&) const = default;
};

/// Filled by the even-odd rule.
struct Polygon {
  std::vector<glm::dvec2> points;

  bool operator==(const Polygon&) const = default;
};

/// Part of a ring, with square ends. Angles run anticlockwise from +x; `radius` is that of the centre line.
/// A width of twice the radius or more closes the hole.
struct Arc {
  glm::dvec2 center{0};
  double radius = 0;
  double width = 0;
  Range angles;

  bool operator==(const Arc&) const = default;
};

/// All within half of `width` of a polyline, which has at least two points.
struct Ribbon {
  std::vector<glm::dvec2> points;
  double width = 0;

  bool operator==(const Ribbon&) const = default;
};

/// An arc whose span is this close to a whole turn, in radians, is a ring.
inline constexpr double kAngleRounding = 1e-12;

using Shape = std::variant<Box, Circle, Polygon, Arc, Ribbon>;

/// The distance from `point` to the shape's edge, negative inside.
double signedDistance(const Shape& shape, glm::dvec2 point);
Box boundsOf(const Shape& shape);
/// The edge as a closed polygon, fine enough to draw. The first point is not repeated at the end.
std::vector<glm::dvec2> outlineOf(const Shape& shape);

/// The keys that readShape reads: shape, min, max, center, radius, points, width and angles.
std::span<const Declaration* const> shapeKeys();
/// Reads an object's shape. Its sliders travel over `domain`.
Shape readShape(const Section& section, const Box& domain);

}  // namespace fluxarium
