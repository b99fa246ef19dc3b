#include "gui/plots/plot.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace fluxarium::gui {
namespace {

constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
constexpr double kPixelsAMarker = 5;
/// A log axis spans no more, or the numerical precursor of a wave would take up most of it.
constexpr double kMostDecades = 7;

double between(glm::dvec2 a, glm::dvec2 b, double x) {
  return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
}

void addExtremes(const Curve& curve, Rows rows, Points& points) {
  const Extremes extremes = curve.store->track(curve.track).extremes(rows);
  if (extremes.empty()) {
    points.emplace_back(curve.store->x(rows.begin), kNone);
    return;
  }
  points.push_back(curve.point(std::min(extremes.lowRow, extremes.highRow)));
  if (extremes.lowRow != extremes.highRow) {
    points.push_back(curve.point(std::max(extremes.lowRow, extremes.highRow)));
  }
}

/// Where the part that holds `at` ends. Parts are counted from zero, so that a curve keeps its shape as it slides.
double endOfPart(const Axis& x, double parts, double at) {
  if (x.log) {
    return x.at((std::floor(x.shareOf(at) * parts) + 1) / parts);
  }
  const double grain = (x.range.max - x.range.min) / parts;
  return (std::floor(at / grain) + 1) * grain;
}

}  // namespace

Rows Curve::rows() const {
  const Rows all = store->rowsOf(track);
  return {std::max(store->rowAfter(from, all), all.begin + 1) - 1, all.end};
}

double Curve::valueAt(double x) const {
  const Rows all = store->rowsOf(track);
  const std::size_t after = store->rowAfter(x, all);
  if (after == all.begin) {
    return kNone;
  }
  const glm::dvec2 before = point(after - 1);
  if (before.x == x) {
    return before.y;
  }
  return after == all.end ? kNone : between(before, point(after), x);
}

std::optional<glm::dvec2> Curve::nearest(double x) const {
  const Rows all = rows();
  if (all.size() == 0) {
    return std::nullopt;
  }
  const std::size_t after = store->rowAfter(x, all);
  const glm::dvec2 left = point(std::max(after, all.begin + 1) - 1);
  const glm::dvec2 right = point(std::min(after, all.end - 1));
  return x - left.x <= right.x - x ? left : right;
}

double Curve::peakWithin(Range range) const {
  const Extremes extremes = store->track(track).extremes(store->rowsWithin(range, store->rowsOf(track)));
  if (extremes.empty()) {
    return kNone;
  }
  return extremes.high >= -extremes.low ? extremes.high : extremes.low;
}

Points Curve::outline(const Axis& x, double parts) const {
  const Rows all = rows();
  const Rows seen = store->rowsWithin(x.range, all);
  Points points;
  const auto addEdge = [&](std::size_t after, double edge) {
    if (kind != Kind::Measured && after > all.begin && after < all.end) {
      points.emplace_back(edge, between(point(after - 1), point(after), edge));
    }
  };
  addEdge(seen.begin, x.range.min);
  const bool dense = static_cast<double>(seen.size()) > 2 * parts;
  for (std::size_t row = seen.begin; row < seen.end;) {
    // The first and the last sample are always there.
    const bool alone = !dense || row == seen.begin || row + 1 == seen.end;
    const std::size_t end =
        alone ? row + 1 : store->rowAfter(endOfPart(x, parts, store->x(row)), {row + 1, seen.end - 1});
    addExtremes(*this, {row, end}, points);
    row = end;
  }
  if (points.empty() || points.back().x < x.range.max) {
    addEdge(seen.end, x.range.max);
  }
  return points;
}

void Plot::measureWhole() {
  whole = {Range{}.max, Range{}.min};
  for (const Graph& graph : graphs) {
    for (const Curve& curve : graph.curves) {
      if (const Rows rows = curve.rows(); rows.size() > 0) {
        whole = {std::min({whole.min, 0.0, curve.store->x(rows.begin)}),
                 std::max(whole.max, curve.store->x(rows.end - 1))};
      }
    }
  }
  if (!(whole.min < whole.max)) {
    whole = x.range;
  }
}

double Plot::leastPositive() const {
  double least = whole.max;
  for (const Graph& graph : graphs) {
    for (const Curve& curve : graph.curves) {
      const Rows rows = curve.rows();
      if (const std::size_t row = curve.store->rowAfter(0, rows); row < rows.end) {
        least = std::min(least, curve.store->x(row));
      }
    }
  }
  return least;
}

void Chart::trace(double pixels) {
  lines.clear();
  for (const Curve& curve : graph.curves) {
    lines.push_back(curve.outline(x, curve.kind == Curve::Kind::Measured ? pixels / kPixelsAMarker : pixels));
  }
}

void Chart::fitValues() {
  Range found{Range{}.max, Range{}.min};
  for (const Points& line : lines) {
    for (const glm::dvec2 point : line) {
      if (y.log ? point.y > 0 : std::isfinite(point.y)) {
        found = {std::min(found.min, point.y), std::max(found.max, point.y)};
      }
    }
  }
  y.tick = 0;
  if (found.min > found.max || (found.min == 0 && found.max == 0)) {
    y.range = y.log ? Range{1, 10} : Range{-1, 1};
  } else if (y.log && found.max > 3 * found.min) {
    const double top = std::ceil(std::log10(found.max));
    y.range = {std::pow(10.0, std::max(std::floor(std::log10(found.min)), top - kMostDecades)), std::pow(10.0, top)};
  } else {
    const double reach = std::max(found.max, -found.min);
    const double margin = 0.06 * (found.max - found.min > 1e-6 * reach ? found.max - found.min : 0.2 * reach);
    y.range = {found.min >= 0 ? std::max(0.0, found.min - margin) : found.min - margin, found.max + margin};
  }
}

void detach(std::vector<Graph>& graphs) {
  std::map<std::shared_ptr<const SampleStore>, std::shared_ptr<const SampleStore>> copies;
  for (Graph& graph : graphs) {
    // Only the present run's store ever changes.
    for (Curve& curve : graph.curves) {
      if (curve.kind == Curve::Kind::Present) {
        auto& copy = copies[curve.store];
        copy = copy ? copy : std::make_shared<const SampleStore>(*curve.store);
        curve.store = copy;
      }
    }
  }
}

}  // namespace fluxarium::gui
