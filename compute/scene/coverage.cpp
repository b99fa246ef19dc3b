#include "compute/scene/coverage.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compute/scene/polyline.h"

namespace fluxarium {
namespace {

using Points = std::vector<glm::dvec2>;

double cross(glm::dvec2 a, glm::dvec2 b) {
  return a.x * b.y - a.y * b.x;
}

/// The part of a polygon where dot(point, normal) <= limit.
Points clip(const Points& polygon, glm::dvec2 normal, double limit) {
  Points kept;
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const glm::dvec2 from = polygon[index];
    const glm::dvec2 to = polygon[(index + 1) % polygon.size()];
    const double fromBeyond = glm::dot(from, normal) - limit;
    const double toBeyond = glm::dot(to, normal) - limit;
    if (fromBeyond <= 0) {
      kept.push_back(from);
    }
    if ((fromBeyond <= 0) != (toBeyond <= 0)) {
      kept.push_back(from + (to - from) * (fromBeyond / (fromBeyond - toBeyond)));
    }
  }
  return kept;
}

/// The area of a polygon within `radius` of the origin. Each edge adds a triangle where it runs inside the circle, and
/// a sector where it runs outside.
double areaInDisc(const Points& polygon, double radius) {
  const auto sector = [radius](glm::dvec2 a, glm::dvec2 b) {
    return radius * radius * std::atan2(cross(a, b), glm::dot(a, b));
  };
  double twice = 0;
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const glm::dvec2 from = polygon[index];
    const glm::dvec2 to = polygon[(index + 1) % polygon.size()];
    const glm::dvec2 along = to - from;
    const double lengthSquared = glm::dot(along, along);
    if (lengthSquared == 0) {
      continue;
    }
    const double nearest = -glm::dot(from, along) / lengthSquared;
    const glm::dvec2 foot = from + nearest * along;
    const double half = std::sqrt(std::max(radius * radius - glm::dot(foot, foot), 0.0) / lengthSquared);
    const glm::dvec2 enters = glm::mix(from, to, std::clamp(nearest - half, 0.0, 1.0));
    const glm::dvec2 leaves = glm::mix(from, to, std::clamp(nearest + half, 0.0, 1.0));
    twice += (nearest - half > 0 ? sector(from, enters) : 0) + cross(enters, leaves) +
             (nearest + half < 1 ? sector(leaves, to) : 0);
  }
  return twice / 2;
}

Points cornersFrom(glm::dvec2 origin, const Box& window) {
  return outlineOf(Box{window.min - origin, window.max - origin});
}

double areaIn(const Box& box, const Box& window) {
  const glm::dvec2 overlap = glm::max(glm::min(box.max, window.max) - glm::max(box.min, window.min), 0.0);
  return overlap.x * overlap.y;
}

double areaIn(const Circle& circle, const Box& window) {
  return areaInDisc(cornersFrom(circle.center, window), circle.radius);
}

double areaIn(const Polygon& polygon, const Box& window) {
  const glm::dvec2 size = window.size();
  Points part = polygon.points;
  for (glm::dvec2& point : part) {
    point -= window.min;
  }
  part = clip(clip(clip(clip(part, {-1, 0}, 0), {1, 0}, size.x), {0, -1}, 0), {0, 1}, size.y);
  double twice = 0;
  for (std::size_t index = 0; index < part.size(); ++index) {
    twice += cross(part[index], part[(index + 1) % part.size()]);
  }
  // The signed area counts each winding; by the even-odd rule two of them cancel.
  return std::abs(std::remainder(twice / 2, 2 * size.x * size.y));
}

double areaIn(const Arc& arc, const Box& window) {
  constexpr int kWedges = 3;  // Each is then narrower than half a turn, and so lies between two half planes.
  const double span = std::min(arc.angles.max - arc.angles.min, 2 * std::numbers::pi) / kWedges;
  const Points corners = cornersFrom(arc.center, window);
  double area = 0;
  for (int wedge = 0; wedge < kWedges; ++wedge) {
    const double from = arc.angles.min + wedge * span;
    const Points part =
        clip(clip(corners, {std::sin(from), -std::cos(from)}, 0), {-std::sin(from + span), std::cos(from + span)}, 0);
    area += areaInDisc(part, arc.radius + arc.width / 2) - areaInDisc(part, std::max(arc.radius - arc.width / 2, 0.0));
  }
  return area;
}

using Segments = std::vector<std::pair<glm::dvec2, glm::dvec2>>;

/// The area of `window` within `radius` of the segments. It is halved until the edge is all but straight in each part.
double areaNear(const Segments& segments, double radius, const Box& window, double finest) {
  const glm::dvec2 size = window.size();
  const double reach = glm::length(size) / 2;
  Segments near;
  double least = reach;
  for (const auto& [from, to] : segments) {
    if (const double distance = distanceToSegment(window.center(), from, to) - radius; distance < reach) {
      near.emplace_back(from, to);
      least = std::min(least, distance);
    }
  }
  const int longer = size.x >= size.y ? 0 : 1;
  if (near.empty() || least <= -reach || size[longer] <= finest) {
    return std::clamp(0.5 - least / size[longer], 0.0, 1.0) * size.x * size.y;
  }
  Box lower = window;
  Box upper = window;
  lower.max[longer] = upper.min[longer] = window.center()[longer];
  return areaNear(near, radius, lower, finest) + areaNear(near, radius, upper, finest);
}

double areaIn(const Ribbon& ribbon, const Box& window) {
  Segments segments;
  for (std::size_t index = 1; index < ribbon.points.size(); ++index) {
    segments.emplace_back(ribbon.points[index - 1], ribbon.points[index]);
  }
  const double side = std::max(window.size().x, window.size().y);
  return areaNear(segments, ribbon.width / 2, window, std::clamp(ribbon.width / 8, side / 4096, side / 2));
}

/// The y of each corner and of each crossing of two edges, in order.
std::vector<double> levelsOf(const Points& points) {
  std::vector<double> levels;
  for (std::size_t i = 0; i < points.size(); ++i) {
    levels.push_back(points[i].y);
    const glm::dvec2 edge = points[(i + 1) % points.size()] - points[i];
    for (std::size_t j = 0; j < i; ++j) {
      const glm::dvec2 other = points[j + 1] - points[j];
      const double share = cross(points[j] - points[i], other) / cross(edge, other);
      const double otherShare = cross(points[j] - points[i], edge) / cross(edge, other);
      if (share > 0 && share < 1 && otherShare > 0 && otherShare < 1) {
        levels.push_back(points[i].y + share * edge.y);
      }
    }
  }
  std::ranges::sort(levels);
  return levels;
}

}  // namespace

double areaOf(const Polygon& polygon) {
  // Between two levels the inside is a row of trapezia.
  const std::vector<double> levels = levelsOf(polygon.points);
  double area = 0;
  for (std::size_t level = 1; level < levels.size(); ++level) {
    const double y = 0.5 * (levels[level - 1] + levels[level]);
    std::vector<double> xs;
    glm::dvec2 from = polygon.points.back();
    for (const glm::dvec2 to : polygon.points) {
      if ((from.y > y) != (to.y > y)) {
        xs.push_back(from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x));
      }
      from = to;
    }
    std::ranges::sort(xs);
    for (std::size_t i = 1; i < xs.size(); i += 2) {
      area += (xs[i] - xs[i - 1]) * (levels[level] - levels[level - 1]);
    }
  }
  return area;
}

double coverage(const Shape& shape, const Box& window) {
  const double area = std::visit([&](const auto& figure) { return areaIn(figure, window); }, shape);
  return std::clamp(area / (window.size().x * window.size().y), 0.0, 1.0);
}

}  // namespace fluxarium
