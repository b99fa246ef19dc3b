#include "compute/reservoir/grid/overlap.h"

#include <algorithm>
#include <glm/geometric.hpp>

// Edges are straight in depth and s, which runs from 0 at the first pillar to 1 at the second.
namespace fluxarium::reservoir {
namespace {

using Edge = std::array<double, 2>;

double depthAt(const Edge& edge, double s) {
  return (1 - s) * edge[0] + s * edge[1];
}

/// The s at which one edge passes through the other.
std::optional<double> crossingOf(const Edge& a, const Edge& b) {
  const double first = a[0] - b[0];
  const double second = a[1] - b[1];
  if (first * second >= 0) {
    return std::nullopt;
  }
  return first / (first - second);
}

struct Stretch {
  double from = 0;
  double to = 1;

  /// Keeps the part in which `top` is the shallower, of which there must be some between the pillars.
  void keepOpen(const Edge& top, const Edge& bottom) {
    if (const auto s = crossingOf(top, bottom)) {
      if (top[0] < bottom[0]) {
        to = std::min(to, *s);
      } else {
        from = std::max(from, *s);
      }
    }
  }

  bool holds(double s) const { return from < s && s < to; }
};

}  // namespace

std::optional<glm::dvec3> overlapOf(const Side& a, const Side& b, const Pillar& first, const Pillar& second) {
  if (a.liesAbove(b) || b.liesAbove(a) || a.top == a.bottom || b.top == b.bottom) {
    return std::nullopt;
  }
  Stretch stretch;
  stretch.keepOpen(a.top, b.bottom);
  stretch.keepOpen(b.top, a.bottom);
  if (stretch.from >= stretch.to) {
    return std::nullopt;
  }

  const auto pointAt = [&](double s, double depth) {
    const glm::dvec3 start = first.at(depth);
    return start + s * (second.at(depth) - start);
  };
  const auto topAt = [&](double s) { return pointAt(s, std::max(depthAt(a.top, s), depthAt(b.top, s))); };
  const auto bottomAt = [&](double s) { return pointAt(s, std::min(depthAt(a.bottom, s), depthAt(b.bottom, s))); };

  // Sums a fan of triangles round the outline, which has up to six corners and need not be flat.
  const glm::dvec3 origin = topAt(stretch.from);
  glm::dvec3 last{0};
  glm::dvec3 twiceArea{0};
  const auto goTo = [&](const glm::dvec3& point) {
    twiceArea += glm::cross(last, point - origin);
    last = point - origin;
  };
  if (const auto s = crossingOf(a.top, b.top); s && stretch.holds(*s)) {
    goTo(topAt(*s));
  }
  goTo(topAt(stretch.to));
  goTo(bottomAt(stretch.to));
  if (const auto s = crossingOf(a.bottom, b.bottom); s && stretch.holds(*s)) {
    goTo(bottomAt(*s));
  }
  goTo(bottomAt(stretch.from));
  return twiceArea / 2.0;
}

}  // namespace fluxarium::reservoir
