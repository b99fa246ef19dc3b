#pragma once

#include <glm/vec2.hpp>

#include <deque>
#include <limits>
#include <optional>
#include <vector>

#include "compute/io/series.h"

namespace fluxarium::gui {

/// The recent past of a time series, in bounded memory however fast it comes. Samples closer together than a plot
/// could show are kept as their lowest and highest, so that no peak is lost.
class SeriesHistory {
public:
  /// How many spans of time are kept.
  static constexpr std::size_t kCapacity = 16384;

  explicit SeriesHistory(std::size_t columns = 0) : columns_(columns) {}

  /// Samples within `resolution` seconds of each other share a span.
  void append(const Samples& samples, double resolution);

  /// Each column takes over the past of the one at its place, or has none.
  void rearrange(const std::vector<std::optional<std::size_t>>& places);

  bool hasLeftZero(std::size_t column) const { return columns_.at(column).hasLeftZero; }
  /// NaN if it has had no sample.
  double latest(std::size_t column) const { return columns_.at(column).latest; }
  bool empty() const { return starts_.empty(); }
  std::size_t size() const { return starts_.size(); }
  double lastTime() const { return lastTime_; }

  /// The (time, value) points of a column from `from` on: at most two in each `grain` seconds. The grains are counted
  /// from time zero, so a curve keeps its shape as it slides.
  std::vector<glm::dvec2> curve(std::size_t column, double from, double grain) const;

private:
  /// The lowest and the highest of some points.
  struct Extremes {
    glm::dvec2 low;
    glm::dvec2 high;

    void include(const Extremes& other);
  };

  struct Past {
    std::deque<Extremes> spans;
    double latest = std::numeric_limits<double>::quiet_NaN();
    bool hasLeftZero = false;
  };

  std::deque<double> starts_;
  std::vector<Past> columns_;
  double lastTime_ = 0;
};

/// The least of 1, 2 or 5 times a power of ten that is at least `value`, which is positive.
double roundUpToStep(double value);

}  // namespace fluxarium::gui
