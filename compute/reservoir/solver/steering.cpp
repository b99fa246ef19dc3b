#include "compute/reservoir/solver/steering.h"

#include <algorithm>

namespace fluxarium::reservoir {
namespace {

/// `W` is Well, const or not.
template <class W>
auto& memberOf(W& well, Limit limit) {
  switch (limit) {
    case Limit::OilRate:
      return well.rate[kOil];
    case Limit::WaterRate:
      return well.rate[kWater];
    case Limit::GasRate:
      return well.rate[kGas];
    case Limit::LiquidRate:
      return well.liquidRate;
    case Limit::ReservoirRate:
      return well.reservoirRate;
    default:
      return well.pressureLimit;
  }
}

void apply(const Override& change, const Case& deck, int period, Well& well) {
  if (well.status == Well::Status::Absent) {
    return;
  }
  if (change.open.value_or(false) && period < change.firstPeriod) {
    well = deck.schedule[change.firstPeriod].conditions->wells[change.well];
  }
  if (change.open) {
    well.status = *change.open ? Well::Status::Open : Well::Status::Shut;
  }
  impose(change.limits, well);
}

}  // namespace

Limit rateOf(int phase) {
  return PerPhase<Limit>{Limit::WaterRate, Limit::OilRate, Limit::GasRate}.at(phase);
}

bool heeds(const Well& well, Limit limit) {
  if (well.isInjector) {
    return limit == rateOf(well.phase) || limit == Limit::ReservoirRate || limit == Limit::MaxPressure;
  }
  return limit != Limit::MaxPressure;
}

double limitOf(const Well& well, Limit limit) {
  return memberOf(well, limit);
}

void impose(const PerLimit<std::optional<double>>& limits, Well& well) {
  for (const Limit limit : kLimits) {
    if (const std::optional<double>& value = limits[limit]; value && heeds(well, limit)) {
      memberOf(well, limit) = *value;
      // The history's voidage is the schedule's way of giving this limit.
      well.matchesVoidage = well.matchesVoidage && limit != Limit::ReservoirRate;
    }
  }
}

Conditions Steering::conditionsAt(const Case& deck, int period, double time) const {
  Conditions conditions = *deck.schedule[period].conditions;
  for (const Override& change : overrides) {
    if (hasCome(change.from, time)) {
      apply(change, deck, period, conditions.wells[change.well]);
    }
  }
  for (const NewWell& added : newWells) {
    Well& well = conditions.wells.emplace_back(added.well);
    if (!hasCome(added.from, time)) {
      well.status = Well::Status::Absent;
    }
  }
  return conditions;
}

double Steering::nextChange(double time) const {
  double next = kNoLimit;
  const auto consider = [&](double from) { next = hasCome(from, time) ? next : std::min(next, from); };
  for (const Override& change : overrides) {
    consider(change.from);
  }
  for (const NewWell& added : newWells) {
    consider(added.from);
  }
  return next;
}

}  // namespace fluxarium::reservoir
