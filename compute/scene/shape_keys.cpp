#include "compute/scene/shape_keys.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

#include "compute/scene/mesh_measures.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

using shape_key::kTurn;

constexpr Declaration kShape{
    .key = "shape",
    .label = "Shape",
    .kind = Kind::Choice,
    .choices = "box|circle|polygon|arc|path",
    .takesEffect = TakesEffect::AfterRestart,
    .help =
        "A box needs min and max; a circle, center and radius; a polygon, points; an arc, center, radius, width "
        "and angles; a path, points and width. Whatever reaches past the domain is clipped.",
};
constexpr FigureKeys kFigureKeys{&shape_key::kMin,    &shape_key::kMax,   &shape_key::kCenter, &shape_key::kRadius,
                                 &shape_key::kPoints, &shape_key::kWidth, &shape_key::kAngles};
constexpr std::array kShapeKeys{
    &kShape,           kFigureKeys.min,   kFigureKeys.max, kFigureKeys.center, kFigureKeys.radius, kFigureKeys.points,
    kFigureKeys.width, kFigureKeys.angles};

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

Polygon readPolygon(const Section& section, const Declaration& key) {
  Polygon polygon{section.points(key)};
  if (polygon.points.size() < 3) {
    section.fail(key, fmt::format("a polygon needs at least 3 points, got {}", polygon.points.size()));
  }
  if (!enclosesArea(polygon)) {
    section.fail(key, "the polygon has no area; for a thin wall, use a box");
  }
  return polygon;
}

Range readAngles(const Section& section, const Declaration& key) {
  const Range angles = section.interval(key, {.slider = {{-kTurn, kTurn}}});
  if (const double span = angles.max - angles.min; span > kTurn + kAngleRounding) {
    section.fail(key, fmt::format("an arc spans at most 360°, got {} (a bare number is in radians; for degrees "
                                  "write \"30 deg\")",
                                  formatQuantity(span, "rad", 6)));
  }
  return angles;
}

}  // namespace

std::span<const Declaration* const> shapeKeys() {
  return kShapeKeys;
}

ReadOptions lengthWithin(const Box3& domain) {
  return {.slider = {{longestSide(domain) / 1000, longestSide(domain) / 2}}};
}

Box3 readBox(const Section& section, const FigureKeys& keys, const Box3& domain, int dimensions) {
  const int axes = std::max(dimensions, 2);
  const ReadOptions place{.slider = travelOver(domain, axes)};
  const Box3 box{section.vector(*keys.min, dimensions, place), section.vector(*keys.max, dimensions, place)};
  for (int axis = 0; axis < axes; ++axis) {
    if (box.min[axis] >= box.max[axis]) {
      section.fail(*keys.max,
                   fmt::format("the box is empty: max must be above min, but along {} they are {} and {}", "xyz"[axis],
                               formatQuantity(box.max[axis], "m", 6), formatQuantity(box.min[axis], "m", 6)));
    }
  }
  return box;
}

Shape readFigure(const Section& section, std::string_view figure, const FigureKeys& keys, const Box3& domain,
                 int dimensions) {
  if (figure == "box") {
    const Box3 box = readBox(section, keys, domain, dimensions);
    return Box{glm::dvec2{box.min}, glm::dvec2{box.max}};
  }
  if (figure == "polygon") {
    return readPolygon(section, *keys.points);
  }
  const ReadOptions length = lengthWithin(domain);
  if (figure == "path") {
    Ribbon ribbon{section.points(*keys.points), section.number(*keys.width, length)};
    if (ribbon.points.size() < 2) {
      section.fail(*keys.points, fmt::format("a path needs at least 2 points, got {}", ribbon.points.size()));
    }
    return ribbon;
  }
  const Circle circle{glm::dvec2{section.vector(*keys.center, dimensions, {.slider = travelOver(domain, 2)})},
                      section.number(*keys.radius, length)};
  if (figure == "circle") {
    return circle;
  }
  return Arc{circle.center, circle.radius, section.number(*keys.width, length), readAngles(section, *keys.angles)};
}

Shape readShape(const Section& section, const Box& domain) {
  return readFigure(section, section.text(kShape, {.shown = false}), kFigureKeys, {{domain.min, 0}, {domain.max, 0}},
                    0);
}

}  // namespace fluxarium
