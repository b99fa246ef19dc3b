#pragma once

#include "compute/reservoir/flow/bore_head.h"
#include "compute/reservoir/flow/cell_equations.h"
#include "compute/reservoir/flow/well_control.h"

// A well has a row like a cell's. Its unknowns are its pressure and the shares of water and gas in its mixture; its
// equations are the limit that it meets and the balances of those two in the bore. They are solved exactly before each
// Newton iteration, so the row only tells the linear solver how the well answers the cells.
namespace fluxarium::reservoir {

struct Wells {
  const Bore* bores = nullptr;
  Perforation* perforations = nullptr;
  PerforationState* states = nullptr;

  HOST_DEVICE WellView operator[](int w) const {
    return {bores[w], perforations + bores[w].first, states + bores[w].first};
  }
};

struct EvaluateSandFaces {
  Cells cells;
  Wells wells;

  HOST_DEVICE void operator()(int k) const {
    const CellFluids cell = cells.fluids(wells.perforations[k].cell);
    const PerPhase<Dual> mobility{cell.mobility(kWater), cell.mobility(kOil), cell.mobility(kGas)};
    const PerPhase<Dual> size{1.0 / cell.b[kWater], 1.0 / cell.b[kOil], 1.0 / cell.b[kGas]};
    const Dual apart = 1.0 / (1.0 - cell.rs * cell.rv);
    const SandFace<Dual> face{
        .pressure = cells.fluid.phases.has[kOil] ? cell.pressure[kOil] : cell.pressure[kWater],
        .yield = componentsOf(mobility, cell.rs, cell.rv),
        .totalMobility = mobility[kWater] * size[kWater] + mobility[kOil] * size[kOil] + mobility[kGas] * size[kGas],
        .room = {size[kWater], (size[kOil] - cell.rs * size[kGas]) * apart,
                 (size[kGas] - cell.rv * size[kOil]) * apart}};
    PerforationState& state = wells.states[k];
    state.slopes = face;
    state.face.pressure = face.pressure.value;
    state.face.totalMobility = face.totalMobility.value;
    for (int c = 0; c < kPhases; ++c) {
      state.face.yield[c] = face.yield[c].value;
      state.face.room[c] = face.room[c].value;
    }
  }
};

/// Gives heads to the wells that begin a step without: those of a bore at rest, and then those of the flow that
/// follows.
struct FillBores {
  Cells cells;
  Wells wells;

  HOST_DEVICE void operator()(int w) const {
    const WellView well = wells[w];
    if (well.bore.knowsHeads || well.bore.openCount == 0) {
      return;
    }
    for (int k = 0; k < well.bore.openCount; ++k) {
      well.perforations[k].head = 0;
    }
    weighBore(well, well.flowAt(well.states[0].face.pressure, Passage::None), cells.fluid, cells.rock);
    weighBore(well, chooseControl(well, {}), cells.fluid, cells.rock);
  }
};

/// At the end of a step, for the next.
struct WeighBores {
  Cells cells;
  Wells wells;
  const BoreState* bores;

  HOST_DEVICE void operator()(int w) const { weighBore(wells[w], bores[w], cells.fluid, cells.rock); }
};

struct AssembleWells {
  Wells wells;
  double step;
  int cellCount;
  MatrixView matrix;
  BoreState* bores;
  ConnectionFlow* connections;

  /// The shares of the mixture are solved for as volumes over the step, which keeps the row in proportion however
  /// little flows.
  HOST_DEVICE ConnectionFlow flowAt(const WellView& well, int k, const BoreState& state) const {
    const WellView::Way way = well.wayOf(k, state);
    if (way == WellView::Way::Closed) {
      return {};
    }
    const PerforationState& at = well.states[k];
    const double factor = well.perforations[k].factor * well.bore.efficiency;
    const Dual pushByCell = (at.slopes.pressure - well.perforations[k].head - state.pressure) * factor;
    const Dual pushByWell{pushByCell.value, -factor * kBar, 0, 0};
    if (way == WellView::Way::In) {
      return {inflow(at.slopes, pushByCell), inflow(at.face, pushByWell)};
    }
    const double unit = state.mixes ? 1 / (step * state.throughput * well.bore.efficiency) : 0;
    const PerPhase<Dual> mixture{Dual{state.mixture[kWater], 0, unit, 0}, Dual{state.mixture[kOil], 0, -unit, -unit},
                                 Dual{state.mixture[kGas], 0, 0, unit}};
    return {outflow(at.slopes, state.mixture, pushByCell), outflow(at.face, mixture, pushByWell)};
  }

  /// What a connection's rates add to each of the well's equations. For a component with share f, the balance is
  /// f (inflow + supply) - its inflow - its supply, where an injector's supply is the net outflow.
  HOST_DEVICE Block weightsOf(const WellView& well, int k, const BoreState& state, double limitScale) const {
    const double enters = well.wayOf(k, state) == WellView::Way::In ? 1 : 0;
    const bool isStill = state.holdsRate && state.held.most == 0;
    const double supplied = well.bore.isInjector && !isStill ? 1 : 0;
    Block weights;
    for (int c = 0; c < kPhases; ++c) {
      weights.at[0][c] = limitScale * state.held.weights[c];
      for (int row = 1; row < 3 && state.mixes; ++row) {
        const int mixed = row == 1 ? kWater : kGas;
        const double share = state.mixture[mixed];
        weights.at[row][c] =
            step * bulkOf(c) *
            (enters * (share - (c == mixed ? 1 : 0)) - supplied * (share - (well.bore.phase == mixed ? 1 : 0)));
      }
    }
    return weights;
  }

  HOST_DEVICE static void addSlopes(Block& sum, const Block& weights, const PerPhase<Dual>& rates) {
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        for (int c = 0; c < kPhases; ++c) {
          sum.at[i][j] += weights.at[i][c] * rates[c].by[j];
        }
      }
    }
  }

  HOST_DEVICE void operator()(int w) const {
    const WellView well = wells[w];
    const BoreState state = chooseControl(well, bores[w]);
    bores[w] = state;

    // The first row is scaled to the reservoir volume that a bar moves in the step, as the cells' rows are.
    double volume = 0;
    double limitSlope = 0;
    for (int k = 0; k < well.bore.count; ++k) {
      const ConnectionFlow flow = flowAt(well, k, state);
      connections[well.perforations[k].place] = flow;
      limitSlope += state.held.of({flow.byWell[kWater].by[0], flow.byWell[kOil].by[0], flow.byWell[kGas].by[0]});
      if (well.wayOf(k, state) != WellView::Way::Closed) {
        volume += step * kBar * well.bore.efficiency * well.perforations[k].factor * well.states[k].face.totalMobility;
      }
    }
    const bool followsCells = state.holdsRate && limitSlope != 0;
    Block diagonal{{{followsCells ? 0 : std::max(volume, 1.0), 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int k = 0; k < well.bore.count; ++k) {
      const int place = well.perforations[k].place;
      const Block weights = weightsOf(well, k, state, followsCells ? volume / limitSlope : 0);
      Block byCell;
      addSlopes(byCell, weights, connections[place].byCell);
      addSlopes(diagonal, weights, connections[place].byWell);
      matrix.store(matrix.slot(cellCount + w, 1 + place - well.bore.first), byCell);
    }
    matrix.store(matrix.slot(cellCount + w, 0), diagonal);
  }
};

}  // namespace fluxarium::reservoir
