#include "gui/plots/value_axis.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "gui/plots/axis.h"

namespace fluxarium::gui {
namespace {

/// Readings below this are the numerical precursor of a wave, and have no prefix to be shown with.
constexpr double kLeastReach = 1e-12;
/// The axis reaches at most this many times as far as any value that lasts, and at least this share of a spike.
constexpr double kHeadroom = 3;
constexpr double kLeastShareOfSpike = 0.05;
/// What the lesser side of zero gets if that is enough.
constexpr double kMinorShare = 0.25;
/// A band spans at least this share of its readings, so that their noise is not blown up.
constexpr double kNarrowestBand = 0.04;

/// The greatest magnitude that a line holds for a few pixels: the maximum of a running median. A line too short to
/// tell holds all its values.
double lastingMagnitude(const std::vector<glm::dvec2>& line) {
  std::array<double, 7> recent{};
  double lasting = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    recent.at(i % recent.size()) = std::abs(line[i].y);
    auto sorted = recent;
    std::ranges::sort(sorted);
    lasting = std::max(lasting, line.size() < recent.size() ? sorted.back() : sorted[sorted.size() / 2]);
  }
  return lasting;
}

double shareFor(double extent, double reach) {
  if (extent <= 0) {
    return 0;
  }
  return extent <= kMinorShare * reach ? kMinorShare : 1;
}

}  // namespace

double ValueAxis::roundUp(double value) const {
  return unit_ * roundUpToStep(value / unit_);
}

void ValueAxis::follow(const std::vector<std::vector<glm::dvec2>>& lines) {
  double lowest = std::numeric_limits<double>::infinity();
  double highest = -lowest;
  double lasting = 0;
  for (const auto& line : lines) {
    lasting = std::max(lasting, lastingMagnitude(line));
    for (const glm::dvec2 point : line) {
      lowest = std::min(lowest, point.y);
      highest = std::max(highest, point.y);
    }
  }
  cutOff_.reset();
  if (lowest > highest) {
    return;
  }
  const double peak = std::max(highest, -lowest);
  if (peak > kLeastReach && highest - lowest < peak / 2) {
    followBand(lowest, highest);
  } else {
    band_.reset();
    followFromZero(lowest, highest, cutsSpikes_ ? lasting : peak);
  }
}

void ValueAxis::followBand(double lowest, double highest) {
  const double needed = std::max(highest - lowest, kNarrowestBand * std::max(highest, -lowest));
  if (band_ && lowest >= band_->low && highest <= band_->high && band_->tick < 2 * needed) {
    return;
  }
  const double tick = roundUp(needed / 2);
  const double middle = (lowest + highest) / 2;
  band_ = {tick * std::floor((middle - needed / 2) / tick), tick * std::ceil((middle + needed / 2) / tick), tick};
}

void ValueAxis::followFromZero(double lowest, double highest, double lasting) {
  const double peak = std::max(highest, -lowest);
  const double wanted = std::clamp(kHeadroom * lasting, kLeastShareOfSpike * peak, peak);
  if (wanted > kLeastReach && (wanted > reach_ || wanted < reach_ / 4)) {
    reach_ = roundUp(wanted);
    below_ = 0;
    above_ = 0;
  }
  below_ = std::max(below_, shareFor(-lowest, reach_));
  above_ = std::max(above_, shareFor(highest, reach_));
  if (std::max(below_, above_) < 1) {
    (highest >= -lowest ? above_ : below_) = 1;
  }
  if (reach_ > 0 && peak > reach_ * (1 + 1e-6)) {
    cutOff_ = highest >= -lowest ? highest : lowest;
  }
}

ValueAxis::Span ValueAxis::span() const {
  if (band_) {
    return *band_;
  }
  if (reach_ == 0) {
    return {-unit_, unit_, unit_};
  }
  return {below_ > 0 ? -below_ * reach_ : 0, above_ * reach_, below_ == above_ ? reach_ : reach_ / 2};
}

}  // namespace fluxarium::gui
