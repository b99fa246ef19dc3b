#include "compute/reservoir/solver/survey.h"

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

void surveyCells(const Case& deck, Survey& survey) {
  survey.pressures = {kNoLimit, 0};
  survey.leastSaturation = {1, 1, 1};
  for (const InitialCell& cell : deck.initial) {
    survey.pressures = {std::min(survey.pressures.min, cell.pressure), std::max(survey.pressures.max, cell.pressure)};
    const PerPhase<double> saturation{cell.water, 1 - cell.water - cell.gas, cell.gas};
    for (int phase = 0; phase < kPhases; ++phase) {
      survey.leastSaturation[phase] = std::min(survey.leastSaturation[phase], saturation[phase]);
    }
  }
  survey.mostPermeability = std::ranges::max(deck.grid.permeability[0]);
  for (const PvtTables& tables : deck.fluids.pvt) {
    for (const PvtBranch& branch : tables.liveOil) {
      survey.mostRs = std::max(survey.mostRs, branch.key);
    }
    for (const PvtBranch& branch : tables.wetGas) {
      survey.mostRv = std::max(survey.mostRv, branch.rows.front().at);
    }
  }
}

/// Adds what `well` is told to do in one period.
void addControls(const Well& well, double unlimitedPressure, WellSurvey& survey) {
  for (const Limit limit : kLimits) {
    if (!heeds(well, limit)) {
      continue;
    }
    survey.heeds[limit] = true;
    const double value = limitOf(well, limit);
    if (value < (limit == Limit::MaxPressure ? unlimitedPressure : kNoLimit)) {
      survey.first[limit] = survey.first[limit].value_or(value);
      survey.greatest[limit] = std::max(survey.greatest[limit], value);
    }
  }
}

WellSurvey surveyWell(const Case& deck, std::size_t index, double unlimitedPressure) {
  WellSurvey survey;
  bool isDrilled = false;
  for (int period = 0; period < std::ssize(deck.schedule); ++period) {
    const Well& well = deck.schedule[period].conditions->wells[index];
    if (!isDrilled && well.status != Well::Status::Absent) {
      isDrilled = true;
      survey.startsOpen = well.status == Well::Status::Open;
    }
    if (!survey.firstPeriod && (well.status == Well::Status::Open || well.status == Well::Status::Stopped)) {
      survey.firstPeriod = period;
      survey.mainRate = rateOf(well.phase);
    }
    if (survey.firstPeriod) {
      addControls(well, unlimitedPressure, survey);
    }
  }
  if (!survey.firstPeriod) {
    const Well& last = deck.schedule.back().conditions->wells[index];
    survey.mainRate = rateOf(last.phase);
    addControls(last, unlimitedPressure, survey);
  }
  return survey;
}

/// Of the positive values that the deck's producers, or its injectors, have at most.
std::optional<double> medianOf(const Survey& survey, Limit limit, bool ofInjectors) {
  std::vector<double> values;
  for (const WellSurvey& well : survey.wells) {
    if (well.heeds[ofInjectors ? Limit::MaxPressure : Limit::MinPressure] && well.greatest[limit] > 0) {
      values.push_back(well.greatest[limit]);
    }
  }
  std::ranges::sort(values);
  return values.empty() ? std::nullopt : std::optional{values[values.size() / 2]};
}

/// Like the deck's own wells; or else at a rate at which they would all move half the pore volume in the time.
void suggestLimits(const Case& deck, Survey& survey) {
  const double pores = std::accumulate(deck.grid.poreVolume.begin(), deck.grid.poreVolume.end(), 0.0);
  const double duration = std::max(deck.schedule.back().end, 365 * kDay);
  const double rate = 0.5 * pores / duration / static_cast<double>(std::max<std::size_t>(survey.wells.size(), 2));
  for (const Limit limit : kLimits) {
    const double fallback = limit == Limit::GasRate ? rate * survey.pressures.max / kAtmosphere : rate;
    const DeckUnit unit = unitOf(limit, deck.units);
    survey.production[limit] = medianOf(survey, limit, false).value_or(roundIn(unit, fallback));
    survey.injection[limit] = medianOf(survey, limit, true).value_or(roundIn(unit, fallback));
  }
  const DeckUnit unit = unitOf(Limit::MinPressure, deck.units);
  const double least = medianOf(survey, Limit::MinPressure, false).value_or(0);
  const double half = std::max(roundIn(unit, 0.5 * survey.pressures.min), kAtmosphere);
  survey.production[Limit::MinPressure] = least > 2 * kAtmosphere && least < survey.pressures.min ? least : half;
  const double most = medianOf(survey, Limit::MaxPressure, true).value_or(0);
  survey.injection[Limit::MaxPressure] =
      most > survey.pressures.max ? most : roundIn(unit, 1.5 * std::max(survey.pressures.max, kAtmosphere));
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

Survey surveyOf(const Case& deck) {
  Survey survey{.exaggeration = automaticExaggeration(deck.grid)};
  surveyCells(deck, survey);
  for (const Well& well : deck.schedule.front().conditions->wells) {
    std::string name = well.name;
    std::ranges::replace_if(
        name, [](char c) { return c == '.' || c == '='; }, '_');
    while (std::ranges::count(survey.itemNames, name) > 0) {
      name += '_';
    }
    survey.itemNames.push_back(std::move(name));
    survey.wells.push_back(surveyWell(deck, survey.wells.size(), kAsGoodAsUnlimited * survey.pressures.max));
  }
  suggestLimits(deck, survey);
  return survey;
}

}  // namespace fluxarium::reservoir
