#include "compute/fdtd/drive/waveform.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace fluxarium::fdtd {
namespace {

constexpr double kTwoPi = 2 * std::numbers::pi;
/// A pulse starts and ends this many widths from its peak, where it is down to 1e-7: a float's last digit.
constexpr double kWidthsToPeak = 4;

double sineOfPeriods(double periods, double phase) {
  return std::sin(kTwoPi * (periods - std::floor(periods)) + phase);
}

/// How much later than the middle of an array its `to` end fires.
double delayOfEnd(const Source& source) {
  return source.steer == 0 ? 0 : 0.5 * glm::distance(source.from, source.to) * std::sin(source.steer) / kSpeedOfLight;
}

/// From 0 to 1 as a raised cosine, over a `length`.
double swell(double done, double length) {
  return done < length ? 0.5 - 0.5 * std::cos(std::numbers::pi * done / length) : 1;
}

double periodsAt(const Source& source, const Oscillator& oscillator, double time) {
  return oscillator.periods + source.frequency * (time - oscillator.since);
}

/// In periods, how far the `to` end of an array lags its middle.
double lagAt(const Source& source, const Oscillator& oscillator, double time) {
  // Slow enough that no element's frequency strays by more than 40 % meanwhile.
  const double fadePeriods = 4 * std::abs(oscillator.extraLag);
  return source.frequency * delayOfEnd(source) +
         oscillator.extraLag * (1 - swell(source.frequency * (time - oscillator.since), fadePeriods));
}

}  // namespace

Oscillator retuned(const Oscillator& oscillator, const Source& before, const Source& after, double time) {
  if (after.waveform == Source::Waveform::Pulse ||
      (before.frequency == after.frequency && delayOfEnd(before) == delayOfEnd(after))) {
    return oscillator;
  }
  return {.since = time,
          .periods = periodsAt(before, oscillator, time),
          .extraLag = lagAt(before, oscillator, time) - after.frequency * delayOfEnd(after)};
}

std::vector<Oscillator> retuned(const std::vector<Oscillator>& oscillators, const std::vector<Source>& before,
                                const std::vector<Source>& after, double time) {
  std::vector<Oscillator> next;
  for (const Source& source : after) {
    auto old = std::ranges::find(before, source.name, &Source::name);
    if (old == before.end()) {
      old = std::ranges::find_if(before, [&](Source renamed) {
        const bool hasGone = std::ranges::find(after, renamed.name, &Source::name) == after.end();
        renamed.name = source.name;
        return hasGone && renamed == source;
      });
    }
    next.push_back(old == before.end() || time == 0 ? Oscillator{.since = time}
                                                    : retuned(oscillators[old - before.begin()], *old, source, time));
  }
  return next;
}

double pulseWidth(const Source& source) {
  // The spectrum is exp(-(pi width df)^2), and a tenth at df = bandwidth / 2.
  return 2 * std::sqrt(std::numbers::ln10) / (std::numbers::pi * source.bandwidth);
}

double pulseLength(const Source& source) {
  return 2 * (kWidthsToPeak * pulseWidth(source) + std::abs(delayOfEnd(source)));
}

double signalOf(const Source& source, const Oscillator& oscillator, int element, double time) {
  const double place = source.elements > 1 ? 2.0 * element / (source.elements - 1) - 1 : 0;  // From -1 to 1.
  if (source.waveform == Source::Waveform::Pulse) {
    // Odd about its peak, so it leaves no static field behind.
    const double width = pulseWidth(source);
    const double sincePeak =
        time - oscillator.since - place * delayOfEnd(source) - kWidthsToPeak * width - std::abs(delayOfEnd(source));
    const double widths = sincePeak / width;
    return std::abs(widths) > kWidthsToPeak
               ? 0
               : source.amplitude * std::exp(-widths * widths) * std::sin(kTwoPi * source.frequency * sincePeak);
  }
  const double periods = periodsAt(source, oscillator, time);
  const double lag = place == 0 ? 0 : place * lagAt(source, oscillator, time);
  return source.amplitude * swell(periods, source.rampPeriods) * sineOfPeriods(periods - lag, source.phase);
}

}  // namespace fluxarium::fdtd
