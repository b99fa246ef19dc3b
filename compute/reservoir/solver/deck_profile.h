#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "compute/reservoir/case/case.h"
#include "compute/reservoir/solver/steering.h"
#include "compute/scene/parameter.h"

namespace fluxarium::reservoir {

/// What the whole schedule has one well do.
struct WellProfile {
  /// The first period in which it is open or stopped. Before that the deck need not have given it any controls.
  std::optional<int> firstPeriod;
  bool startsOpen = false;  ///< As of the first period in which it is there.
  Limit mainRate = Limit::OilRate;
  PerLimit<bool> heeds{};                   ///< At some time.
  PerLimit<std::optional<double>> first{};  ///< The first value that the schedule gives each limit.
  PerLimit<double> greatest{};
};

/// What a scene needs to know of a deck to offer defaults and sliders, worked out once.
struct DeckProfile {
  std::vector<std::string> itemNames;  ///< Of the wells, spelt so as to fit in a key's path.
  std::vector<WellProfile> wells;
  PerLimit<double> production{};  ///< Limits that suit a new producer.
  PerLimit<double> injection{};   ///< Likewise for an injector.
  Range pressures;                ///< At the start, as are the saturations.
  PerPhase<double> leastSaturation{};
  double mostPermeability = 0;
  double mostRs = 0;  ///< In the tables.
  double mostRv = 0;
  double exaggeration = 1;
};

DeckProfile profileOf(const Case& deck);

/// In the deck's units.
DeckUnit unitOf(Limit limit, UnitSystem system);

/// `value` rounded to two significant digits of `unit`.
double roundIn(const DeckUnit& unit, double value);

}  // namespace fluxarium::reservoir
