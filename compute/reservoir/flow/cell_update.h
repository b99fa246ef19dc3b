#pragma once

#include <cmath>

#include "compute/reservoir/flow/cell_fluids.h"
#include "compute/reservoir/linear/block_matrix.h"

namespace fluxarium::reservoir {

/// A cell's last change of saturations, and how much of the next one it may take.
struct Stride {
  float water = 0;
  float gas = 0;
  float trust = 1;
};

/// Applies a Newton update, within limits, and lets phases appear and vanish.
struct UpdateCells {
  static constexpr double kMostSaturationChange = 0.2;
  static constexpr double kMostPressureShare = 0.3;
  /// With less of a phase than this, what is dissolved in it cannot be solved for.
  static constexpr double kTrace = 1e-8;

  Cells cells;
  const Triple* changes;
  Stride* strides;
  double fraction;    ///< Of the update.
  bool damps;         ///< Whether a cell that turns back takes shorter strides.
  double leastRatio;  ///< Zero, but for face ratios that can take from a cell what it lacks.

  HOST_DEVICE void operator()(int i) const {
    const Phases& phases = cells.fluid.phases;
    Unknowns x = cells.unknowns[i];
    const Triple change = changes[i];
    const double water = phases.has[kWater] ? fraction * change.at[1] : 0;
    const double third = hasOilAndGas(phases) ? fraction * change.at[2] : 0;
    const double gas = x.meaning == Third::Gas ? third : 0;

    const double largestSolved = std::max(std::abs(water), std::abs(gas));
    const double largest = std::max(largestSolved, std::abs(water + gas));  // Oil takes up the rest.
    const double share =
        trustIn(i, water, gas) * (largest > kMostSaturationChange ? kMostSaturationChange / largest : 1);
    const double mostPressure = kMostPressureShare * x.pressure;
    x.pressure += std::min(std::max(fraction * change.at[0] * kBar, -mostPressure), mostPressure);
    x.water = std::min(std::max(x.water + share * water, 0.0), 1.0);
    x.third += (x.meaning == Third::Gas ? share : unitOf(x.meaning)) * third;
    if (hasOilAndGas(phases)) {
      switchPhases(i, x);
    }
    cells.unknowns[i] = x;
  }

  HOST_DEVICE double trustIn(int i, double water, double gas) const {
    float trust = 1;
    if (damps) {
      const Stride last = strides[i];
      const bool turned = water * last.water + gas * last.gas < 0;
      trust = turned ? std::max(0.5F * last.trust, 0.2F) : std::min(1.5F * last.trust, 1.0F);
    }
    strides[i] = {static_cast<float>(water), static_cast<float>(gas), trust};
    return trust;
  }

  HOST_DEVICE double saturatedRs(int i, const Unknowns& x) const {
    return std::min(cells.fluid.saturatedRs(cells.rock[i].pvtRegion, x.pressure), cells.mostRatios(i).rs);
  }

  /// Of gas that fills all that water does not.
  HOST_DEVICE double saturatedRv(int i, const Unknowns& x) const {
    const double pressure = x.pressure + cells.fluid.pcgo(cells.rock[i].saturationRegion, 1 - x.water);
    return std::min(cells.fluid.saturatedRv(cells.rock[i].pvtRegion, pressure), cells.mostRatios(i).rv);
  }

  HOST_DEVICE void switchPhases(int i, Unknowns& x) const {
    const Phases& phases = cells.fluid.phases;
    const double room = 1 - x.water;
    if (x.meaning != Third::Gas) {
      const bool isOil = x.meaning == Third::Rs;
      if (room < kTrace || x.third > (isOil ? saturatedRs(i, x) : saturatedRv(i, x))) {
        x.third = isOil ? 0 : room;
        x.meaning = Third::Gas;
      } else {
        x.third = std::max(x.third, leastRatio);
      }
    } else if (x.third < 0 && room >= kTrace && phases.dissolvedGas) {
      x.third = saturatedRs(i, x);
      x.meaning = Third::Rs;
    } else if (x.third > room && room >= kTrace && phases.vaporisedOil) {
      x.third = saturatedRv(i, x);
      x.meaning = Third::Rv;
    } else {
      x.third = std::min(std::max(x.third, 0.0), room);
    }
  }
};

}  // namespace fluxarium::reservoir
