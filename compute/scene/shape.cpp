#include "compute/scene/shape.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compute/scene/polyline.h"

namespace fluxarium {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

glm::dvec2 direction(double angle) {
  return {std::cos(angle), std::sin(angle)};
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

double distance(const Ribbon& ribbon, glm::dvec2 point) {
  double nearest = kInfinity;
  for (std::size_t i = 1; i < ribbon.points.size(); ++i) {
    nearest = std::min(nearest, distanceToSegment(point, ribbon.points[i - 1], ribbon.points[i]));
  }
  return nearest - ribbon.width / 2;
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

Box bounds(const Ribbon& ribbon) {
  const Box line = boundsOfPoints(ribbon.points);
  return {line.min - ribbon.width / 2, line.max + ribbon.width / 2};
}

/// Both ends are included. By default a chord strays from the curve by less than 1e-4 of the radius.
void appendCurve(std::vector<glm::dvec2>& points, glm::dvec2 center, double radius, double from, double to,
                 double chordsPerTurn = 256) {
  const int chords = std::max(1, static_cast<int>(std::ceil(std::abs(to - from) / kTurn * chordsPerTurn)));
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

/// Out along the right side and back along the left. It crosses itself where the line does.
std::vector<glm::dvec2> outline(const Ribbon& ribbon) {
  constexpr double kChordsPerTurn = 32;
  const double radius = ribbon.width / 2;
  std::vector<glm::dvec2> walk = ribbon.points;
  walk.erase(std::unique(walk.begin(), walk.end()), walk.end());
  const std::size_t last = walk.size() - 1;
  if (last == 0) {
    return outline(Circle{walk.front(), radius});
  }
  const auto at = [&](std::size_t place) { return walk[std::min(place % (2 * last), 2 * last - place % (2 * last))]; };
  std::vector<glm::dvec2> points;
  for (std::size_t place = 1; place <= 2 * last; ++place) {
    const glm::dvec2 in = at(place) - at(place - 1);
    const glm::dvec2 out = at(place + 1) - at(place);
    const double right = std::atan2(in.y, in.x) - kTurn / 4;
    const double turn = out == -in ? kTurn / 2 : std::atan2(in.x * out.y - in.y * out.x, glm::dot(in, out));
    if (turn > 0) {
      appendCurve(points, at(place), radius, right, right + turn, kChordsPerTurn);
    } else if (radius * std::tan(-turn / 2) <= std::min(glm::length(in), glm::length(out))) {
      points.push_back(at(place) + radius / std::cos(turn / 2) * direction(right + turn / 2));
    } else {
      appendCurve(points, at(place), radius, right, right + turn, 1);
    }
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
