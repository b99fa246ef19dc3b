#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <numbers>

#include "compute/scene/shape.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr Range kCoordinates{-1e9, 1e9};
constexpr Range kLengths{1e-12, 1e9};

constexpr Declaration kShape{
    .key = "shape",
    .label = "Shape",
    .kind = Kind::Choice,
    .choices = "box|circle|polygon|arc",
    .takesEffect = TakesEffect::AfterRestart,
    .help =
        "A box needs min and max; a circle, center and radius; a polygon, points; an arc, center, radius, width "
        "and angles. Whatever reaches past the domain is clipped.",
};
constexpr Declaration kMin{
    .key = "min",
    .label = "Lower corner",
    .kind = Kind::Point,
    .unit = "m",
    .range = kCoordinates,
    .help = "The corner of a box with the lowest x and y.",
};
constexpr Declaration kMax{
    .key = "max",
    .label = "Upper corner",
    .kind = Kind::Point,
    .unit = "m",
    .range = kCoordinates,
    .help = "The corner of a box with the highest x and y.",
};
constexpr Declaration kCenter{
    .key = "center",
    .label = "Centre",
    .kind = Kind::Point,
    .unit = "m",
    .range = kCoordinates,
    .help = "The centre of a circle or an arc.",
};
constexpr Declaration kRadius{
    .key = "radius",
    .label = "Radius",
    .unit = "m",
    .range = kLengths,
    .help = "The radius of a circle, or of an arc's centre line.",
};
constexpr Declaration kPoints{
    .key = "points",
    .label = "Corners",
    .kind = Kind::Points,
    .unit = "m",
    .range = kCoordinates,
    .help =
        "The corners of a polygon, at least three, in order. Where edges cross, the even-odd rule says what is "
        "inside.",
};
constexpr Declaration kWidth{
    .key = "width",
    .label = "Width",
    .unit = "m",
    .range = kLengths,
    .help = "The width of an arc, half on each side of its centre line.",
};
constexpr Declaration kAngles{
    .key = "angles",
    .label = "Angles",
    .kind = Kind::Interval,
    .unit = "rad",
    .range = {-kTurn, 2 * kTurn},
    .help = "Where an arc starts and ends, anticlockwise from +x, at most 360° apart.",
};

constexpr std::array kShapeKeys{&kShape, &kMin, &kMax, &kCenter, &kRadius, &kPoints, &kWidth, &kAngles};

/// Looks for a point inside, beside the middle of each edge. The shoelace formula would give zero for a bow tie.
bool enclosesArea(const Polygon& polygon) {
  const Shape shape = polygon;
  const double step = 1e-9 * glm::length(boundsOf(shape).size());
  glm::dvec2 from = polygon.points.back();
  for (const glm::dvec2 to : polygon.points) {
    if (from != to) {
      const glm::dvec2 aside = step * glm::normalize(glm::dvec2{from.y - to.y, to.x - from.x});
      const glm::dvec2 middle = 0.5 * (from + to);
      if (signedDistance(shape, middle + aside) < 0 || signedDistance(shape, middle - aside) < 0) {
        return true;
      }
    }
    from = to;
  }
  return false;
}

Box readBox(const Section& section, const ReadOptions& place) {
  const Box box{section.point(kMin, place), section.point(kMax, place)};
  if (box.empty()) {
    const int axis = box.min.x < box.max.x ? 1 : 0;
    section.fail(kMax, fmt::format("the box is empty: max must be above min, but along {} they are {} and {}",
                                   axis == 0 ? 'x' : 'y', formatQuantity(box.max[axis], "m", 6),
                                   formatQuantity(box.min[axis], "m", 6)));
  }
  return box;
}

Polygon readPolygon(const Section& section) {
  Polygon polygon{section.points(kPoints)};
  if (polygon.points.size() < 3) {
    section.fail(kPoints, fmt::format("a polygon needs at least 3 points, got {}", polygon.points.size()));
  }
  if (!enclosesArea(polygon)) {
    section.fail(kPoints, "the polygon has no area; for a thin wall, use a box");
  }
  return polygon;
}

Range readAngles(const Section& section) {
  const Range angles = section.interval(kAngles, {.slider = {{-kTurn, kTurn}}});
  if (const double span = angles.max - angles.min; span > kTurn + kAngleRounding) {
    section.fail(kAngles, fmt::format("an arc spans at most 360°, got {} (a bare number is in radians; for degrees "
                                      "write \"30 deg\")",
                                      formatQuantity(span, "rad", 6)));
  }
  return angles;
}

}  // namespace

std::span<const Declaration* const> shapeKeys() {
  return kShapeKeys;
}

Shape readShape(const Section& section, const Box& domain) {
  const double extent = std::max(domain.size().x, domain.size().y);
  const ReadOptions place{.slider = {{domain.min.x, domain.max.x}, {domain.min.y, domain.max.y}}};
  const ReadOptions length{.slider = {{extent / 1000, extent / 2}}};

  const std::string shape = section.text(kShape, {.shown = false});
  if (shape == "box") {
    return readBox(section, place);
  }
  if (shape == "polygon") {
    return readPolygon(section);
  }
  const Circle circle{section.point(kCenter, place), section.number(kRadius, length)};
  if (shape == "circle") {
    return circle;
  }
  return Arc{circle.center, circle.radius, section.number(kWidth, length), readAngles(section)};
}

}  // namespace fluxarium
