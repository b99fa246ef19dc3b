#include "compute/reservoir/solver/deck_profile.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "compute/reservoir/view/picture.h"
#include "compute/scene/units.h"

namespace fluxarium::reservoir {
namespace {

/// A deck that leaves an injector's pressure out gets one of thousands of bars. So many times the highest at the start
/// is taken for that.
constexpr double kAsGoodAsUnlimited = 10;

void profileCells(const Case& deck, DeckProfile& profile) {
  profile.pressures = {kNoLimit, 0};
  profile.leastSaturation = {1, 1, 1};
  for (const InitialCell& cell : deck.initial) {
    profile.pressures = {std::min(profile.pressures.min, cell.pressure),
                         std::max(profile.pressures.max, cell.pressure)};
    const PerPhase<double> saturation{cell.water, 1 - cell.water - cell.gas, cell.gas};
    for (int phase = 0; phase < kPhases; ++phase) {
      profile.leastSaturation[phase] = std::min(profile.leastSaturation[phase], saturation[phase]);
    }
  }
  profile.mostPermeability = std::ranges::max(deck.grid.permeability[0]);
  for (const PvtTables& tables : deck.fluids.pvt) {
    for (const PvtBranch& branch : tables.liveOil) {
      profile.mostRs = std::max(profile.mostRs, branch.key);
    }
    for (const PvtBranch& branch : tables.wetGas) {
      profile.mostRv = std::max(profile.mostRv, branch.rows.front().at);
    }
  }
}

/// Adds what `well` is told to do in one period.
void addControls(const Well& well, double unlimitedPressure, WellProfile& profile) {
  for (const Limit limit : kLimits) {
    if (!heeds(well, limit)) {
      continue;
    }
    profile.heeds[limit] = true;
    const double value = limitOf(well, limit);
    if (value < (limit == Limit::MaxPressure ? unlimitedPressure : kNoLimit)) {
      profile.first[limit] = profile.first[limit].value_or(value);
      profile.greatest[limit] = std::max(profile.greatest[limit], value);
    }
  }
}

WellProfile profileWell(const Case& deck, std::size_t index, double unlimitedPressure) {
  WellProfile profile;
  bool isDrilled = false;
  for (int period = 0; period < std::ssize(deck.schedule); ++period) {
    const Well& well = deck.schedule[period].conditions->wells[index];
    if (!isDrilled && well.status != Well::Status::Absent) {
      isDrilled = true;
      profile.startsOpen = well.status == Well::Status::Open;
    }
    if (!profile.firstPeriod && (well.status == Well::Status::Open || well.status == Well::Status::Stopped)) {
      profile.firstPeriod = period;
      profile.mainRate = rateOf(well.phase);
    }
    if (profile.firstPeriod) {
      addControls(well, unlimitedPressure, profile);
    }
  }
  if (!profile.firstPeriod) {
    const Well& last = deck.schedule.back().conditions->wells[index];
    profile.mainRate = rateOf(last.phase);
    addControls(last, unlimitedPressure, profile);
  }
  return profile;
}

/// Of the positive values that the deck's producers, or its injectors, have at most.
std::optional<double> medianOf(const DeckProfile& profile, Limit limit, bool ofInjectors) {
  std::vector<double> values;
  for (const WellProfile& well : profile.wells) {
    if (well.heeds[ofInjectors ? Limit::MaxPressure : Limit::MinPressure] && well.greatest[limit] > 0) {
      values.push_back(well.greatest[limit]);
    }
  }
  std::ranges::sort(values);
  return values.empty() ? std::nullopt : std::optional{values[values.size() / 2]};
}

/// Like the deck's own wells; or else at a rate at which they would all move half the pore volume in the time.
void suggestLimits(const Case& deck, DeckProfile& profile) {
  const double pores = std::accumulate(deck.grid.poreVolume.begin(), deck.grid.poreVolume.end(), 0.0);
  const double duration = std::max(deck.schedule.back().end, 365 * kDay);
  const double rate = 0.5 * pores / duration / static_cast<double>(std::max<std::size_t>(profile.wells.size(), 2));
  for (const Limit limit : kLimits) {
    const double fallback = limit == Limit::GasRate ? rate * profile.pressures.max / kAtmosphere : rate;
    const DeckUnit unit = unitOf(limit, deck.units);
    profile.production[limit] = medianOf(profile, limit, false).value_or(roundIn(unit, fallback));
    profile.injection[limit] = medianOf(profile, limit, true).value_or(roundIn(unit, fallback));
  }
  const DeckUnit unit = unitOf(Limit::MinPressure, deck.units);
  const double least = medianOf(profile, Limit::MinPressure, false).value_or(0);
  const double half = std::max(roundIn(unit, 0.5 * profile.pressures.min), kAtmosphere);
  profile.production[Limit::MinPressure] = least > 2 * kAtmosphere && least < profile.pressures.min ? least : half;
  const double most = medianOf(profile, Limit::MaxPressure, true).value_or(0);
  profile.injection[Limit::MaxPressure] =
      most > profile.pressures.max ? most : roundIn(unit, 1.5 * std::max(profile.pressures.max, kAtmosphere));
}

}  // namespace

DeckUnit unitOf(Limit limit, UnitSystem system) {
  const DeckUnits units = unitsOf(system);
  switch (limit) {
    case Limit::GasRate:
      return units.gasRate;
    case Limit::ReservoirRate:
      return units.reservoirRate;
    case Limit::MinPressure:
    case Limit::MaxPressure:
      return units.pressure;
    default:
      return units.liquidRate;
  }
}

double roundIn(const DeckUnit& unit, double value) {
  return parseQuantity(formatQuantity(value / unit.inSi, "", 2), "") * unit.inSi;
}

DeckProfile profileOf(const Case& deck) {
  DeckProfile profile{.exaggeration = automaticExaggeration(deck.grid)};
  profileCells(deck, profile);
  for (const Well& well : deck.schedule.front().conditions->wells) {
    std::string name = well.name;
    std::ranges::replace_if(
        name, [](char c) { return c == '.' || c == '='; }, '_');
    while (std::ranges::count(profile.itemNames, name) > 0) {
      name += '_';
    }
    profile.itemNames.push_back(std::move(name));
    profile.wells.push_back(profileWell(deck, profile.wells.size(), kAsGoodAsUnlimited * profile.pressures.max));
  }
  suggestLimits(deck, profile);
  return profile;
}

}  // namespace fluxarium::reservoir
