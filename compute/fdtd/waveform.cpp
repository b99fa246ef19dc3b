#include "compute/fdtd/waveform.h"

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

}  // namespace

double pulseWidth(const Source& source) {
  // The spectrum is exp(-(pi width df)^2), and a tenth at df = bandwidth / 2.
  return 2 * std::sqrt(std::numbers::ln10) / (std::numbers::pi * source.bandwidth);
}

double signalOf(const Source& source, const Oscillator& oscillator, int element, double time) {
  const double delay = source.elements > 1 ? delayOfEnd(source) * (2.0 * element / (source.elements - 1) - 1) : 0;
  if (source.waveform == Source::Waveform::Pulse) {
    // Odd about its peak, so it leaves no static field behind.
    const double width = pulseWidth(source);
    const double sincePeak = time - delay - kWidthsToPeak * width - std::abs(delayOfEnd(source));
    const double widths = sincePeak / width;
    return std::abs(widths) > kWidthsToPeak
               ? 0
               : source.amplitude * std::exp(-widths * widths) * std::sin(kTwoPi * source.frequency * sincePeak);
  }
  const double periods = oscillator.periodsAt(time, source.frequency);
  const double ramp =
      periods < source.rampPeriods ? 0.5 - 0.5 * std::cos(std::numbers::pi * periods / source.rampPeriods) : 1;
  return source.amplitude * ramp * sineOfPeriods(periods - source.frequency * delay, source.phase);
}

}  // namespace fluxarium::fdtd
