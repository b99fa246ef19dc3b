#include "compute/scene/shape.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fluxarium {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

glm::dvec2 direction(double angle) {
  return {std::cos(angle), std::sin(angle)};
}

double distanceToSegment(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
  const glm::dvec2 along = to - from;
  const double lengthSquared = glm::dot(along, along);
  const double share = lengthSquared > 0 ? std::clamp(glm::dot(point - from, along) / lengthSquared, 0.0, 1.0) : 0;
  return glm::length(point - from - share * along);
}

double innerRadius(const Arc& arc) {
  return std::max(arc.radius - arc.width / 2, 0.0);
}

double outerRadius(const Arc& arc) {
  return arc.radius + arc.width / 2;
}

bool isFullRing(const Arc& arc) {
  return arc.angles.max - arc.angles.min >= kTurn - kAngleRounding;
}

bool spans(const Arc& arc, double angle) {
  const double past = angle - arc.angles.min;
  return isFullRing(arc) || past - kTurn * std::floor(past / kTurn) <= arc.angles.max - arc.angles.min;
}

double distance(const Box& box, glm::dvec2 point) {
  const glm::dvec2 beyond = glm::max(box.min - point, point - box.max);
  return glm::length(glm::max(beyond, 0.0)) + std::min(std::max(beyond.x, beyond.y), 0.0);
}

double distance(const Circle& circle, glm::dvec2 point) {
  return glm::length(point - circle.center) - circle.radius;
}

double distance(const Polygon& polygon, glm::dvec2 point) {
  double nearest = kInfinity;
  bool inside = false;
  for (std::size_t i = 0; i < polygon.points.size(); ++i) {
    const glm::dvec2 from = polygon.points[i == 0 ? polygon.points.size() - 1 : i - 1];
    const glm::dvec2 to = polygon.points[i];
    nearest = std::min(nearest, distanceToSegment(point, from, to));
    // Each edge that the ray towards +x crosses changes sides.
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)) {
      inside = !inside;
    }
  }
  return inside ? -nearest : nearest;
}

double distance(const Arc& arc, glm::dvec2 point) {
  const glm::dvec2 offset = point - arc.center;
  const double inner = innerRadius(arc);
  const double outer = outerRadius(arc);
  double toEnds = kInfinity;
  if (!isFullRing(arc)) {
    for (const glm::dvec2 end : {direction(arc.angles.min), direction(arc.angles.max)}) {
      toEnds = std::min(toEnds, distanceToSegment(offset, inner * end, outer * end));
    }
  }
  if (!spans(arc, std::atan2(offset.y, offset.x))) {
    return toEnds;
  }
  const double radius = glm::length(offset);
  const double toRing = inner > 0 ? std::max(inner - radius, radius - outer) : radius - outer;
  return std::max(toRing, -toEnds);
}

Box boundsOfPoints(const std::vector<glm::dvec2>& points) {
  Box box = points.empty() ? Box{} : Box{points.front(), points.front()};
  for (const glm::dvec2 point : points) {
    box = {glm::min(box.min, point), glm::max(box.max, point)};
  }
  return box;
}

Box bounds(const Box& box) {
  return box;
}

Box bounds(const Circle& circle) {
  return {circle.center - circle.radius, circle.center + circle.radius};
}

Box bounds(const Polygon& polygon) {
  return boundsOfPoints(polygon.points);
}

Box bounds(const Arc& arc) {
  std::vector<glm::dvec2> extremes;
  for (const double angle : {arc.angles.min, arc.angles.max, 0.0, kTurn / 4, kTurn / 2, 3 * kTurn / 4}) {
    if (angle == arc.angles.min || angle == arc.angles.max || spans(arc, angle)) {
      extremes.push_back(arc.center + innerRadius(arc) * direction(angle));
      extremes.push_back(arc.center + outerRadius(arc) * direction(angle));
    }
  }
  return boundsOfPoints(extremes);
}

/// Both ends are included. A chord strays from the curve by less than 1e-4 of the radius.
void appendCurve(std::vector<glm::dvec2>& points, glm::dvec2 center, double radius, double from, double to) {
  constexpr double kChordsPerTurn = 256;
  const int chords = std::max(1, static_cast<int>(std::ceil(std::abs(to - from) / kTurn * kChordsPerTurn)));
  for (int i = 0; i <= chords; ++i) {
    points.push_back(center + radius * direction(from + (to - from) * i / chords));
  }
}

std::vector<glm::dvec2> outline(const Box& box) {
  return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

std::vector<glm::dvec2> outline(const Circle& circle) {
  std::vector<glm::dvec2> points;
  appendCurve(points, circle.center, circle.radius, 0, kTurn);
  points.pop_back();
  return points;
}

std::vector<glm::dvec2> outline(const Polygon& polygon) {
  return polygon.points;
}

std::vector<glm::dvec2> outline(const Arc& arc) {
  std::vector<glm::dvec2> points;
  appendCurve(points, arc.center, outerRadius(arc), arc.angles.min, arc.angles.max);
  if (innerRadius(arc) > 0) {
    appendCurve(points, arc.center, innerRadius(arc), arc.angles.max, arc.angles.min);
  } else if (isFullRing(arc)) {
    points.pop_back();
  } else {
    points.push_back(arc.center);
  }
  return points;
}

}  // namespace

double signedDistance(const Shape& shape, glm::dvec2 point) {
  return std::visit([&](const auto& figure) { return distance(figure, point); }, shape);
}

Box boundsOf(const Shape& shape) {
  return std::visit([](const auto& figure) { return bounds(figure); }, shape);
}

std::vector<glm::dvec2> outlineOf(const Shape& shape) {
  return std::visit([](const auto& figure) { return outline(figure); }, shape);
}

}  // namespace fluxarium
