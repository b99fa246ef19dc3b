#include "gui/plots/zoom.h"

#include <algorithm>
#include <cmath>

namespace fluxarium::gui {
namespace {

/// Of their own size. Any nearer, and rounding would show.
constexpr double kNarrowestAcross = 1e-9;
constexpr double kNarrowestValues = 1e-6;
/// About the range of a float.
constexpr double kFarthestValue = 1e38;

bool isWiderThan(Range range, double share) {
  return range.max - range.min > share * std::max({std::abs(range.min), std::abs(range.max), 1 / kFarthestValue});
}

Axis scaled(const Plot& plot, Range range, bool log) {
  if (log && range.min <= 0) {
    range.max = range.max > 0 ? range.max : plot.x.range.max;
    range.min = std::min(plot.leastPositive(), range.max / 10);
  }
  return {plot.x.measure, range, log};
}

}  // namespace

Axis Zoom::across(const Plot& plot) const {
  const Range following{logX ? 0 : plot.x.range.min, plot.x.range.max};
  return scaled(plot, showsWhole ? plot.whole : range.value_or(following), logX);
}

void Zoom::moveAcross(const Plot& plot, Range shares) {
  const Axis now = across(plot);
  const Axis limits = scaled(plot, {plot.whole.min, std::max({plot.whole.max, plot.x.range.max, now.range.max})}, logX);
  const double low = limits.shareOf(now.at(shares.min));
  const double width = limits.shareOf(now.at(shares.max)) - low;
  if (width > 1 - 1e-9) {
    // All of it may be in view already, with room to spare.
    showsWhole = showsWhole || plot.whole.max > plot.x.range.max || plot.whole.min < plot.x.range.min;
    range.reset();
    return;
  }
  const double from = std::clamp(low, 0.0, 1 - width);
  if (const Range wanted{limits.at(from), limits.at(from + width)}; isWiderThan(wanted, kNarrowestAcross)) {
    range = wanted;
    showsWhole = false;
  }
}

void Zoom::moveValues(const Chart& chart, Range shares) {
  const Range wanted{chart.y.at(shares.min), chart.y.at(shares.max)};
  if (isWiderThan(wanted, kNarrowestValues) && wanted.max < kFarthestValue &&
      wanted.min > (logY ? 1 / kFarthestValue : -kFarthestValue)) {
    values[chart.graph.key()] = wanted;
  }
}

Range sharesAbout(double share, double factor) {
  return {share - share / factor, share + (1 - share) / factor};
}

}  // namespace fluxarium::gui
