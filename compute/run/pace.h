#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>

namespace fluxarium {

using Seconds = std::chrono::duration<double>;

/// How long the worker goes without looking at its commands and channels.
inline constexpr Seconds kSlice{0.010};
/// How long a command or a click waits for a step to end, before that step is abandoned.
inline constexpr std::chrono::milliseconds kPatience{300};

/// Keeps simulated time in proportion to the clock.
class Playback {
public:
  using Clock = std::chrono::steady_clock;

  void setSpeed(double speed) { speed_ = speed; }

  /// Playback goes on from the simulated `time`.
  void resume(double time, Clock::time_point now) {
    target_ = time;
    last_ = now;
  }

  /// The simulated time that is due `now`. A solver that has fallen behind is not asked to make up for it later.
  double due(double time, Clock::time_point now) {
    constexpr double kLongestDebtSeconds = 0.1;
    if (speed_ == std::numeric_limits<double>::infinity()) {
      resume(time, now);
      return speed_;
    }
    target_ = std::min(target_ + speed_ * Seconds{now - last_}.count(), time + speed_ * kLongestDebtSeconds);
    last_ = now;
    return target_;
  }

private:
  double speed_ = std::numeric_limits<double>::infinity();
  double target_ = 0;
  Clock::time_point last_;
};

/// Learns how many steps fill a slice.
class SliceSizer {
public:
  /// `granule` is Simulation::stepsPerPass. A slice may last twice as long as it should for the sake of a whole pass.
  explicit SliceSizer(std::int64_t granule = 1) : granule_{granule} {}

  std::int64_t steps() const { return steps_; }

  void observe(std::int64_t steps, Seconds took) {
    if (steps < steps_ && took < kSlice) {
      return;  // Cut short by a goal, and so mostly overhead.
    }
    const double fit = static_cast<double>(steps) * kSlice.count() / std::max(took.count(), 1e-9);
    steps_ = static_cast<std::int64_t>(std::clamp(fit, 1.0, 4.0 * static_cast<double>(steps_)));
    if (steps_ >= granule_ / 2) {
      steps_ = std::max(granule_, steps_ / granule_ * granule_);
    }
  }

private:
  std::int64_t granule_;
  std::int64_t steps_ = 1;
};

/// A ratio of two sums, over the last half second or so.
class RateMeter {
public:
  double rate() const { return seconds_ > 0 ? amount_ / seconds_ : 0; }

  void add(double amount, Seconds took) {
    constexpr double kMemorySeconds = 0.5;
    const double kept = kMemorySeconds / (kMemorySeconds + took.count());
    amount_ = amount_ * kept + amount;
    seconds_ = seconds_ * kept + took.count();
  }

private:
  double amount_ = 0;
  double seconds_ = 0;
};

}  // namespace fluxarium
