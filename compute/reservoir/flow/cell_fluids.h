#pragma once

#include <algorithm>
#include <cstdint>

#include "compute/reservoir/case/well.h"
#include "compute/reservoir/fluid/properties.h"

// From a cell's unknowns to the properties of its fluids.
namespace fluxarium::reservoir {

/// What a cell's third unknown stands for. It is unused unless the deck has both oil and gas.
enum class Third : std::int64_t {
  Gas,  ///< Sg. Oil and gas are saturated with each other.
  Rs,   ///< There is no free gas.
  Rv,   ///< There is no liquid oil.
};

struct Unknowns {
  double pressure = 0;  ///< Of the oil, or with no oil in the deck, of the gas.
  double water = 0;
  double third = 0;
  Third meaning = Third::Gas;
};

/// Derivatives are by pressure in bar and by ratios in these units, so that all are of a like size.
inline constexpr double kRsUnit = 100;
inline constexpr double kRvUnit = 1e-3;

HOST_DEVICE double unitOf(Third meaning) {
  if (meaning == Third::Gas) {
    return 1;
  }
  return meaning == Third::Rs ? kRsUnit : kRvUnit;
}

struct CellRock {
  double poreVolume = 0;
  double bulkVolume = 0;
  double depth = 0;
  int pvtRegion = 0;
  int saturationRegion = 0;
  int rockRegion = 0;
};

struct Ratios {
  double rs = 0;
  double rv = 0;
};

/// An absent phase has b of 1 and nothing else.
struct CellFluids {
  PerPhase<Dual> pressure;
  PerPhase<Dual> saturation;
  PerPhase<Dual> b;
  PerPhase<Dual> bOverViscosity;
  PerPhase<Dual> relativePermeability;
  PerPhase<Dual> density;
  Dual rs;
  Dual rv;
  Dual poreVolume;

  /// Surface volume for each unit of transmissibility, pressure and time.
  HOST_DEVICE Dual mobility(int phase) const { return relativePermeability[phase] * bOverViscosity[phase]; }
};

HOST_DEVICE Dual atMost(const Dual& x, double most) {
  return x.value > most ? Dual{most} : x;
}

HOST_DEVICE bool hasOilAndGas(const Phases& phases) {
  return phases.has[kOil] && phases.has[kGas];
}

/// The components that these surface volumes of the phases carry.
template <class S, class R>
HOST_DEVICE PerPhase<S> componentsOf(const PerPhase<S>& phases, const R& rs, const R& rv) {
  return {phases[kWater], phases[kOil] + rv * phases[kGas], phases[kGas] + rs * phases[kOil]};
}

HOST_DEVICE PerPhase<Dual> saturationsOf(const Phases& phases, const Unknowns& x) {
  const Dual water = phases.has[kWater] ? Dual{x.water, 0, 1, 0} : Dual{};
  Dual gas;
  if (!phases.has[kOil] || x.meaning == Third::Rv) {
    gas = 1.0 - water;
  } else if (phases.has[kGas] && x.meaning == Third::Gas) {
    gas = {x.third, 0, 0, 1};
  }
  return {water, 1.0 - water - gas, gas};
}

/// `most` holds the saturated ratios down, as DRSDT and DRVDT ask.
HOST_DEVICE CellFluids fluidsOf(const FluidView& fluid, const CellRock& rock, const Unknowns& x, const Ratios& most) {
  const int region = rock.pvtRegion;
  const PerPhase<Dual> s = saturationsOf(fluid.phases, x);
  const Dual po{x.pressure, kBar, 0, 0};
  const Dual pw = po - fluid.pcow(rock.saturationRegion, s[kWater]);
  const Dual pg = po + fluid.pcgo(rock.saturationRegion, s[kGas]);
  const Dual rs =
      x.meaning == Third::Rs ? Dual{x.third, 0, 0, kRsUnit} : atMost(fluid.saturatedRs(region, po), most.rs);
  const Dual rv =
      x.meaning == Third::Rv ? Dual{x.third, 0, 0, kRvUnit} : atMost(fluid.saturatedRv(region, pg), most.rv);

  const Pvt<Dual> absent{.b = 1.0, .bOverViscosity = 0.0};
  const Pvt<Dual> water = fluid.phases.has[kWater] ? fluid.water(region, pw) : absent;
  const Pvt<Dual> oil = fluid.phases.has[kOil] ? fluid.oil(region, po, rs) : absent;
  const Pvt<Dual> gas = fluid.phases.has[kGas] ? fluid.gas(region, pg, rv) : absent;
  const PerPhase<double> surface = fluid.surfaceDensity(region);
  return {.pressure = {pw, po, pg},
          .saturation = s,
          .b = {water.b, oil.b, gas.b},
          .bOverViscosity = {water.bOverViscosity, oil.bOverViscosity, gas.bOverViscosity},
          .relativePermeability = fluid.relativePermeability(rock.saturationRegion, s[kWater], s[kOil], s[kGas]),
          .density = {water.b * surface[kWater], oil.b * (surface[kOil] + rs * surface[kGas]),
                      gas.b * (surface[kGas] + rv * surface[kOil])},
          .rs = rs,
          .rv = rv,
          .poreVolume = rock.poreVolume * fluid.poreFactor(rock.rockRegion, po)};
}

/// The surface volume of each component in the cell.
HOST_DEVICE PerPhase<Dual> contentsOf(const CellFluids& cell) {
  PerPhase<Dual> phases;
  for (int phase = 0; phase < kPhases; ++phase) {
    phases[phase] = cell.poreVolume * cell.saturation[phase] * cell.b[phase];
  }
  return componentsOf(phases, cell.rs, cell.rv);
}

HOST_DEVICE double mixtureDensityOf(const CellFluids& cell) {
  double density = 0;
  for (int phase = 0; phase < kPhases; ++phase) {
    density += cell.saturation[phase].value * cell.density[phase].value;
  }
  return density;
}

/// A cell at the end of a time step. With these alone, a run can go on.
struct SettledCell {
  Unknowns unknowns;
  Ratios ratios;
  PerPhase<double> contents{};
};

/// All that the properties of any cell depend on, in the course of a step.
struct Cells {
  FluidView fluid;
  const CellRock* rock = nullptr;
  const SettledCell* settled = nullptr;
  Unknowns* unknowns = nullptr;
  const RiseLimit* rsRise = nullptr;  ///< For each PVT region.
  const RiseLimit* rvRise = nullptr;
  double step = 0;  ///< s

  HOST_DEVICE Ratios mostRatios(int cell) const {
    constexpr double kTrace = 1e-7;
    const SettledCell& before = settled[cell];
    const Unknowns& x = before.unknowns;
    const bool hasBoth = x.meaning == Third::Gas && x.third > kTrace && 1 - x.water - x.third > kTrace;
    const auto most = [&](double ratio, const RiseLimit& rise) INLINED {
      return rise.rate < kNoLimit && (rise.everywhere || hasBoth) ? ratio + rise.rate * step : kNoLimit;
    };
    const int region = rock[cell].pvtRegion;
    return {most(before.ratios.rs, rsRise[region]), most(before.ratios.rv, rvRise[region])};
  }

  HOST_DEVICE CellFluids fluids(int cell) const {
    return fluidsOf(fluid, rock[cell], unknowns[cell], mostRatios(cell));
  }
};

HOST_DEVICE CellFluids fluidsOf(const FluidView& fluid, const CellRock& rock, const SettledCell& cell) {
  return fluidsOf(fluid, rock, cell.unknowns, cell.ratios);
}

}  // namespace fluxarium::reservoir
