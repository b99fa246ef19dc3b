#pragma once

#include "compute/reservoir/flow/bore.h"

// Finds the pressure at which a well meets the tightest of its limits.
namespace fluxarium::reservoir {

HOST_DEVICE Passage usualPassage(const Bore& bore) {
  return bore.crossFlow ? Passage::Both : Passage::Forward;
}

/// Meets `limit`, which is exceeded at `from`, by regula falsi (Illinois). The rates are nearly linear between the
/// pressures at which a connection turns round, so few rounds are needed.
HOST_DEVICE BoreState meet(const WellView& well, const RateLimit& limit, const BoreState& from) {
  const Passage passage = usualPassage(well.bore);
  const auto excessOf = [&](const BoreState& state)
                            INLINED { return well.bore.direction() * limit.of(state.rates) - limit.most; };
  double ends[2] = {from.pressure, well.stallPressure(1)};
  double excesses[2] = {excessOf(from), 0};
  const double enough = 1e-13 * (limit.most > 0 ? limit.most : excesses[0]);
  BoreState state;
  double pressure = ends[1];
  int lastSide = 0;
  constexpr int kMostRounds = 100;
  for (int round = 0; round < kMostRounds; ++round) {
    state = well.flowAt(pressure, passage);
    const double excess = excessOf(state);
    const int side = excess > 0 && round > 0 ? 0 : 1;
    excesses[1 - side] *= side == lastSide ? 0.5 : 1;
    ends[side] = pressure;
    excesses[side] = excess;
    lastSide = side;
    const double next = ends[1] + (ends[0] - ends[1]) * excesses[1] / (excesses[1] - excesses[0]);
    if (std::abs(excess) <= enough || !(std::abs(next - pressure) > 4e-16 * std::abs(pressure))) {
      break;
    }
    pressure = next;
  }
  state.control = limit.control;
  state.holdsRate = true;
  state.held = limit;
  return state;
}

/// With nothing passing the surface.
HOST_DEVICE BoreState standStill(const WellView& well, Control control) {
  BoreState state = well.flowAt(well.stallPressure(1), Passage::None);
  // Layers that are in balance to within this have only rounding error to exchange.
  constexpr double kLeastDrive = 1e-3;  // Pa
  if (well.bore.crossFlow && std::abs(well.stallPressure(-1) - state.pressure) > kLeastDrive) {
    const RateLimit none{.weights = {bulkOf(kWater), bulkOf(kOil), bulkOf(kGas)}};
    state = meet(well, none, well.flowAt(well.stallPressure(-1), Passage::Both));
  }
  state.control = control;
  return state;
}

/// `before` is from the last Newton iteration, or blank at the first.
///
/// An update made while it flows can overshoot so far that the well seems unable to, and one made while it is idle can
/// overshoot back. So it passes between the two only by way of an iteration that holds it at its pressure limit.
HOST_DEVICE BoreState chooseControl(const WellView& well, const BoreState& before) {
  const Bore& bore = well.bore;
  if (bore.openCount == 0) {
    return {};
  }
  if (bore.isStopped) {
    return standStill(well, Control::Closed);
  }
  BoreState state = well.flowAt(bore.pressureLimit, usualPassage(bore));
  state.control = Control::Pressure;
  if (bore.direction() * bulkOf(state.rates) <= 0) {
    const bool wasFlowing = before.holdsRate ? before.held.most > 0 : before.control == Control::Pressure;
    if (!wasFlowing || !before.isSettled) {
      return standStill(well, Control::Idle);
    }
    if (bore.direction() * (well.stallPressure(1) - bore.pressureLimit) <= 0) {
      state = well.flowAt(bore.pressureLimit, Passage::Forced);
      state.control = Control::Pressure;
    }
    state.isSettled = false;
    return state;
  }
  for (int n = 0; n < bore.limitCount; ++n) {
    const RateLimit& limit = bore.limits[n];
    if (bore.direction() * limit.of(state.rates) <= limit.most) {
      continue;
    }
    if (limit.most == 0) {
      return standStill(well, limit.control);
    }
    if (before.control == Control::Idle) {
      state.isSettled = false;
      return state;
    }
    state = meet(well, limit, state);
  }
  return state;
}

}  // namespace fluxarium::reservoir
