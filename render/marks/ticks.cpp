#include "render/marks/ticks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace fluxarium::render {
namespace {

constexpr double kSlack = 1e-6;

std::string labelFor(double value, double step) {
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + kSlack)));
  const double size = std::abs(value);
  const bool plain = decimals <= 6 && step < 1e6;
  const std::string digits = plain ? fmt::format("{:.{}f}", size, decimals) : fmt::format("{:.7g}", size);
  return value < 0 ? "\u2212" + digits : digits;
}

}  // namespace

double roundDown(double length) {
  const double decade = std::pow(10.0, std::floor(std::log10(length) + kSlack));
  const double leading = length / decade + kSlack;
  if (leading >= 5) {
    return 5 * decade;
  }
  return leading >= 2 ? 2 * decade : decade;
}

std::vector<Tick> ticksBetween(double low, double high, double leastGap) {
  constexpr double kMostTicks = 1000;
  if (!(low < high && leastGap > 0 && (high - low) / leastGap < kMostTicks)) {
    return {};
  }
  // The inverses of 1, 2 and 5 times a power of ten are such numbers too.
  const double step = 1 / roundDown(1 / leastGap);
  const double first = std::ceil(low / step - kSlack);
  const auto count = static_cast<int>(std::floor(high / step + kSlack) - first) + 1;
  std::vector<Tick> ticks;
  for (int i = 0; i < count; ++i) {
    const double value = (first + i) * step;
    ticks.push_back({value, labelFor(value, step)});
  }
  return ticks;
}

std::vector<Tick> ticksInDecades(double low, double high, double leastGap) {
  std::vector<Tick> ticks;
  if (high - low < 1) {
    const double top = std::pow(10.0, high);
    ticks = ticksBetween(std::pow(10.0, low), top, top - std::pow(10.0, high - leastGap));
    for (Tick& tick : ticks) {
      tick.value = std::log10(tick.value);
    }
    return ticks;
  }
  const int stride = std::max(1, static_cast<int>(std::ceil(leastGap)));
  for (auto decade = static_cast<int>(std::floor(low)); decade <= high + kSlack; ++decade) {
    for (const double leading : {1.0, 2.0, 5.0}) {
      const double place = decade + std::log10(leading);
      const bool fits = leading == 1 ? decade % stride == 0 : leastGap <= std::log10(2.0);
      if (fits && place >= low - kSlack && place <= high + kSlack) {
        ticks.push_back({place, fmt::format("{:g}", leading * std::pow(10.0, decade))});
      }
    }
  }
  return ticks;
}

}  // namespace fluxarium::render
