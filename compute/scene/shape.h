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
struct Arc {
  glm::dvec2 center{0};
  double radius = 0;
  double width = 0;
  Range angles;

  bool operator==(const Arc&) const = default;
};

using Shape = std::variant<Box, Circle, Polygon, Arc>;

/// The distance from `point` to the shape's edge, negative inside.
double signedDistance(const Shape& shape, glm::dvec2 point);
Box boundsOf(const Shape& shape);
/// The edge as a closed polygon, fine enough to draw.
std::vector<glm::dvec2> outlineOf(const Shape& shape);

/// The keys that readShape reads: shape, min, max, center, radius, points, width and angles.
std::span<const Declaration* const> shapeKeys();
/// Reads an object's shape. Its sliders travel over `domain`.
Shape readShape(const Section& section, const Box& domain);

}  // namespace fluxarium
