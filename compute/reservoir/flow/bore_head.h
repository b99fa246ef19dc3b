#pragma once

#include "compute/reservoir/flow/bore.h"

// The weight of the fluid in a bore, which is held fixed through a time step.
namespace fluxarium::reservoir {

/// Of these surface volumes, with as much gas dissolved and oil vaporised as `pressure` allows.
HOST_DEVICE double flashedDensity(const FluidView& fluid, int region, const PerPhase<double>& volumes,
                                  double pressure) {
  double oil = volumes[kOil];
  double gas = volumes[kGas];
  double rs = fluid.saturatedRs(region, pressure);
  double rv = fluid.saturatedRv(region, pressure);
  if (gas <= rs * oil) {
    rs = oil > 0 ? gas / oil : 0;
    gas = 0;
  } else if (oil <= rv * gas) {
    rv = oil / gas;
    oil = 0;
  } else {
    oil = (volumes[kOil] - rv * volumes[kGas]) / (1 - rs * rv);
    gas = (volumes[kGas] - rs * volumes[kOil]) / (1 - rs * rv);
  }
  const auto& has = fluid.phases.has;
  const double room = (has[kWater] ? volumes[kWater] / fluid.water(region, pressure).b : 0) +
                      (has[kOil] && oil > 0 ? oil / fluid.oil(region, pressure, rs).b : 0) +
                      (has[kGas] && gas > 0 ? gas / fluid.gas(region, pressure, rv).b : 0);
  const PerPhase<double> surface = fluid.surfaceDensity(region);
  return (surface[kWater] * volumes[kWater] + surface[kOil] * volumes[kOil] + surface[kGas] * volumes[kGas]) / room;
}

/// Sets each connection's head. The stretch above a connection holds what flows past it: all that enters or leaves
/// there and below. Where nothing does, it holds the same as the stretch above.
HOST_DEVICE void weighBore(const WellView& well, const BoreState& state, const FluidView& fluid, const CellRock* rock) {
  PerPhase<double> passing = state.rates;
  PerPhase<double> held{state.mixture[kWater], state.mixture[kOil], state.mixture[kGas] / bulkOf(kGas)};
  double busiest = state.throughput;
  double depth = well.bore.referenceDepth;
  double head = 0;
  for (int k = 0; k < well.bore.openCount; ++k) {
    const PerPhase<double> sizes{std::abs(passing[kWater]), std::abs(passing[kOil]), std::abs(passing[kGas])};
    busiest = std::max(busiest, bulkOf(sizes));
    if (bulkOf(sizes) > 1e-6 * busiest) {
      held = sizes;
    }
    const PerPhase<double> rates = well.ratesAt(k, state);
    for (int c = 0; c < kPhases; ++c) {
      passing[c] -= rates[c];
    }
    const Perforation& perforation = well.perforations[k];
    const double pressure = std::max(state.pressure + 0.5 * (head + well.perforations[k].head), double{kBar});
    head += kGravity * (perforation.depth - depth) *
            flashedDensity(fluid, rock[perforation.cell].pvtRegion, held, pressure);
    depth = perforation.depth;
    well.perforations[k].head = head;
  }
}

}  // namespace fluxarium::reservoir
