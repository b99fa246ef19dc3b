#pragma once

#include "compute/reservoir/case/reports.h"
#include "compute/reservoir/case/tables.h"
#include "compute/reservoir/flow/cell_update.h"

// Kernels for the cells between time steps.
namespace fluxarium::reservoir {

HOST_DEVICE SettledCell settle(const Unknowns& unknowns, const CellFluids& cell) {
  const PerPhase<Dual> contents = contentsOf(cell);
  return {.unknowns = unknowns,
          .ratios = {cell.rs.value, cell.rv.value},
          .contents = {contents[kWater].value, contents[kOil].value, contents[kGas].value}};
}

struct StartCells {
  FluidView fluid;
  const CellRock* rock;
  const InitialCell* initial;
  SettledCell* settled;

  HOST_DEVICE void operator()(int i) const {
    const InitialCell given = initial[i];
    const Ratios noLimits{kNoLimit, kNoLimit};
    Unknowns x{.pressure = given.pressure,
               .water = fluid.phases.has[kWater] ? given.water : 0,
               .third = hasOilAndGas(fluid.phases) ? given.gas : 0};
    const CellFluids saturated = fluidsOf(fluid, rock[i], x, noLimits);
    const bool hasOil = saturated.saturation[kOil].value >= UpdateCells::kTrace;
    const bool hasGas = saturated.saturation[kGas].value >= UpdateCells::kTrace;
    if (fluid.phases.dissolvedGas && hasOil && !hasGas) {
      x.third = std::min(given.rs, saturated.rs.value);
      x.meaning = Third::Rs;
    } else if (fluid.phases.vaporisedOil && hasGas && !hasOil) {
      x.third = std::min(given.rv, saturated.rv.value);
      x.meaning = Third::Rv;
    }
    settled[i] = settle(x, fluidsOf(fluid, rock[i], x, noLimits));
  }
};

struct SettleCells {
  Cells cells;
  SettledCell* settled;

  HOST_DEVICE void operator()(int i) const { settled[i] = settle(cells.unknowns[i], cells.fluids(i)); }
};

struct ResumeCells {
  const SettledCell* settled;
  Unknowns* unknowns;

  HOST_DEVICE void operator()(int i) const { unknowns[i] = settled[i].unknowns; }
};

struct PressureSquares {
  double ofChanges = 0;
  double ofPressures = 0;

  HOST_DEVICE void absorb(const PressureSquares& other) {
    ofChanges += other.ofChanges;
    ofPressures += other.ofPressures;
  }
};

struct SumPressureSquares {
  using Result = PressureSquares;
  const SettledCell* settled;
  const Unknowns* unknowns;

  HOST_DEVICE void operator()(int /*row*/, int i, PressureSquares& sum) const {
    const double pressure = unknowns[i].pressure;
    const double change = pressure - settled[i].unknowns.pressure;
    sum.absorb({change * change, pressure * pressure});
  }
};

/// A pressure and ratios, summed with weights.
struct WeightedState {
  double weight = 0;
  double pressure = 0;
  double rs = 0;
  double rv = 0;

  HOST_DEVICE void absorb(const WeightedState& other, double times) {
    weight += times * other.weight;
    pressure += times * other.pressure;
    rs += times * other.rs;
    rv += times * other.rv;
  }
};

/// Sums over the field.
struct Survey {
  PerPhase<double> contents{};
  PerPhase<double> capacity{};  ///< The surface volume of each phase that would fill it.
  WeightedState byHydrocarbons;
  WeightedState byPores;

  HOST_DEVICE void absorb(const Survey& other) {
    for (int c = 0; c < kPhases; ++c) {
      contents[c] += other.contents[c];
      capacity[c] += other.capacity[c];
    }
    byHydrocarbons.absorb(other.byHydrocarbons, 1);
    byPores.absorb(other.byPores, 1);
  }

  /// Weighted by hydrocarbons, unless the field holds none.
  WeightedState mean() const {
    const WeightedState& sum = byHydrocarbons.weight > 1e-6 * byPores.weight ? byHydrocarbons : byPores;
    WeightedState state;
    state.absorb(sum, 1 / sum.weight);
    return state;
  }
};

struct SurveyCells {
  using Result = Survey;
  FluidView fluid;
  const CellRock* rock;
  const SettledCell* settled;

  HOST_DEVICE void operator()(int /*row*/, int i, Survey& sum) const {
    const CellFluids cell = fluidsOf(fluid, rock[i], settled[i]);
    const double pores = cell.poreVolume.value;
    for (int c = 0; c < kPhases; ++c) {
      sum.contents[c] += settled[i].contents[c];
      sum.capacity[c] += pores * cell.b[c].value;
    }
    const WeightedState state{1, settled[i].unknowns.pressure, cell.rs.value, cell.rv.value};
    sum.byHydrocarbons.absorb(state, pores * (1 - cell.saturation[kWater].value));
    sum.byPores.absorb(state, pores);
  }
};

struct ShowCells {
  FluidView fluid;
  const CellRock* rock;
  const SettledCell* settled;
  CellValues* values;

  HOST_DEVICE void operator()(int i) const {
    const CellFluids cell = fluidsOf(fluid, rock[i], settled[i]);
    CellValues shown{.pressure = static_cast<float>(settled[i].unknowns.pressure),
                     .rs = static_cast<float>(cell.rs.value),
                     .rv = static_cast<float>(cell.rv.value),
                     .mixtureDensity = static_cast<float>(mixtureDensityOf(cell))};
    for (int phase = 0; phase < kPhases; ++phase) {
      shown.saturation[phase] = static_cast<float>(cell.saturation[phase].value);
    }
    values[i] = shown;
  }
};

}  // namespace fluxarium::reservoir
