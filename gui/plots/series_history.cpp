#include "gui/plots/series_history.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fluxarium::gui {

void SeriesHistory::Extremes::include(const Extremes& other) {
  if (other.low.y < low.y || std::isnan(low.y)) {
    low = other.low;
  }
  if (other.high.y > high.y || std::isnan(high.y)) {
    high = other.high;
  }
}

void SeriesHistory::append(const Samples& samples, double resolution) {
  if (columns_.empty() || samples.values.size() != samples.times.size() * columns_.size()) {
    return;
  }
  auto value = samples.values.begin();
  for (const double time : samples.times) {
    const bool opensSpan = starts_.empty() || time - starts_.back() >= resolution;
    if (opensSpan) {
      starts_.push_back(time);
    }
    for (Past& column : columns_) {
      const glm::dvec2 point{time, *value++};
      column.latest = point.y;
      column.hasLeftZero = column.hasLeftZero || point.y != 0;
      if (opensSpan) {
        column.spans.push_back({point, point});
      } else {
        column.spans.back().include({point, point});
      }
    }
    if (starts_.size() > kCapacity) {
      starts_.pop_front();
      for (auto& column : columns_) {
        column.spans.pop_front();
      }
    }
    lastTime_ = time;
  }
}

void SeriesHistory::rearrange(const std::vector<std::optional<std::size_t>>& places) {
  const glm::dvec2 missing{std::numeric_limits<double>::quiet_NaN()};
  const Past none{.spans = std::deque<Extremes>(starts_.size(), {missing, missing})};
  std::vector<Past> columns;
  columns.reserve(places.size());
  for (const std::optional<std::size_t>& place : places) {
    columns.push_back(place ? columns_.at(*place) : none);
  }
  columns_ = std::move(columns);
}

std::vector<glm::dvec2> SeriesHistory::curve(std::size_t column, double from, double grain) const {
  const auto& spans = columns_.at(column).spans;
  std::vector<glm::dvec2> points;
  auto at = static_cast<std::size_t>(std::ranges::lower_bound(starts_, from) - starts_.begin());
  while (at < starts_.size()) {
    const double end = (std::floor(starts_[at] / grain) + 1) * grain;
    Extremes extremes = spans[at];
    for (++at; at < starts_.size() && starts_[at] < end; ++at) {
      extremes.include(spans[at]);
    }
    if (!std::isfinite(extremes.low.y) || !std::isfinite(extremes.high.y)) {
      continue;
    }
    const bool rises = extremes.low.x < extremes.high.x;
    points.push_back(rises ? extremes.low : extremes.high);
    if (extremes.low != extremes.high) {
      points.push_back(rises ? extremes.high : extremes.low);
    }
  }
  return points;
}

double roundUpToStep(double value) {
  const double decade = std::pow(10.0, std::floor(std::log10(value)));
  for (const double step : {1.0, 2.0, 5.0}) {
    if (value <= step * decade * (1 + 1e-9)) {
      return step * decade;
    }
  }
  return 10 * decade;
}

}  // namespace fluxarium::gui
