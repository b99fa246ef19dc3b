#pragma once

#include <array>
#include <optional>
#include <vector>

#include "compute/reservoir/case/case.h"

// What a scene has the wells do, over and above the deck's schedule.
namespace fluxarium::reservoir {

inline constexpr double kAtmosphere = 101325;  // Pa

enum class Limit { OilRate, WaterRate, GasRate, LiquidRate, ReservoirRate, MinPressure, MaxPressure };

inline constexpr std::array kLimits{Limit::OilRate,       Limit::WaterRate,   Limit::GasRate,    Limit::LiquidRate,
                                    Limit::ReservoirRate, Limit::MinPressure, Limit::MaxPressure};

template <class T>
struct PerLimit {
  std::array<T, kLimits.size()> values{};

  constexpr T& operator[](Limit limit) { return values[static_cast<std::size_t>(limit)]; }
  constexpr const T& operator[](Limit limit) const { return values[static_cast<std::size_t>(limit)]; }
};

constexpr bool isPressure(Limit limit) {
  return limit == Limit::MinPressure || limit == Limit::MaxPressure;
}
Limit rateOf(int phase);
/// Whether the limit means anything to a well that produces, or injects, as this one does.
bool heeds(const Well& well, Limit limit);
double limitOf(const Well& well, Limit limit);
/// Sets those of `limits` that the well heeds.
void impose(const PerLimit<std::optional<double>>& limits, Well& well);

/// Whether `time` is at or past `moment`, rounding error aside.
constexpr bool hasCome(double moment, double time) {
  return time * (1 + 1e-10) >= moment;
}

/// Of a well of the deck.
struct Override {
  int well = 0;  ///< In Conditions::wells.
  double from = 0;
  std::optional<bool> open;
  PerLimit<std::optional<double>> limits;
  int firstPeriod = 0;  ///< Lends its controls to the well, if that is opened sooner.
};

struct NewWell {
  Well well;
  double from = 0;
};

struct Steering {
  std::vector<Override> overrides;
  std::vector<NewWell> newWells;

  /// For a step that starts at `time`, which lies in that period of the schedule.
  Conditions conditionsAt(const Case& deck, int period, double time) const;
  /// The first moment after `time` at which a well is drilled or an override begins. Infinite if there is none.
  double nextChange(double time) const;
};

}  // namespace fluxarium::reservoir
