#pragma once

#include <cmath>

#include "compute/reservoir/flow/cell_fluids.h"
#include "compute/reservoir/flow/numerics.h"
#include "compute/reservoir/linear/single_blocks.h"

// Each component's balance in each cell over a time step, in surface volumes:
//   contents - contents before + step * (flow out through faces + flow into wells) = 0.
namespace fluxarium::reservoir {

/// What the flow through a face needs of a cell.
template <class S>
struct Mobile {
  PerPhase<S> pressure{};
  PerPhase<S> mobility{};
  PerPhase<S> density{};
  S rs{};
  S rv{};
};

/// Turns a cell's balances into the rows that the linear solver wants, in reservoir volumes. The first row is the
/// combination in which the contents depend on pressure alone (true IMPES).
struct RowWeights {
  PerPhase<double> first{};
  double water = 0;  ///< In the second row.
  double oil = 0;    ///< In the third, which takes either the oil or the gas.
  double gas = 0;

  HOST_DEVICE Triple of(double w, double o, double g) const {
    return {{multiplyAdd(first[kWater], w, multiplyAdd(first[kOil], o, first[kGas] * g)), water * w,
             multiplyAdd(oil, o, gas * g)}};
  }

  HOST_DEVICE Block slopesOf(const PerPhase<Dual>& balances, double factor) const {
    Block block;
    for (int j = 0; j < 3; ++j) {
      const Triple column = of(balances[kWater].by[j], balances[kOil].by[j], balances[kGas].by[j]);
      for (int i = 0; i < 3; ++i) {
        block.at[i][j] = factor * column.at[i];
      }
    }
    return block;
  }
};

HOST_DEVICE RowWeights rowWeightsOf(const Phases& phases, const CellFluids& cell, const PerPhase<Dual>& contents) {
  // Normal to the contents' slopes by the second and third unknowns. An absent component stands in for an unused one.
  PerPhase<double> u{1, 0, 0};
  PerPhase<double> v{0, phases.has[kOil] ? 0.0 : 1.0, phases.has[kGas] ? 0.0 : 1.0};
  for (int c = 0; c < kPhases; ++c) {
    u[c] = phases.has[kWater] ? contents[c].by[1] : u[c];
    v[c] = hasOilAndGas(phases) ? contents[c].by[2] : v[c];
  }
  RowWeights weights{.first = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]}};
  double volume = 0;
  for (int c = 0; c < kPhases; ++c) {
    volume += weights.first[c] * contents[c].value;
  }
  const double scale = cell.poreVolume.value / volume;
  for (double& weight : weights.first) {
    weight *= scale;
  }

  weights.water = phases.has[kWater] ? 1 / cell.b[kWater].value : 0;
  if (hasOilAndGas(phases)) {
    // The component left out must be well represented in the first row, as volatile oil may not be.
    const bool hasOil = std::abs(weights.first[kOil]) * cell.b[kOil].value > 0.2;
    weights.oil = hasOil ? 0 : 1 / cell.b[kOil].value;
    weights.gas = hasOil ? 1 / cell.b[kGas].value : 0;
  }
  return weights;
}

/// A cell as its neighbours see it.
struct alignas(16) CellOutside {
  Mobile<double> mobile;
  double depth = 0;
  double bulkVolume = 0;
  RowWeights weights;
};

struct CellInside {
  Mobile<Dual> mobile;
  PerPhase<Dual> contents;
  PerPhase<double> capacity{};  ///< The surface volume of each phase that would fill it.
};

struct EvaluateCells {
  Cells cells;
  CellInside* insides;
  CellOutside* outsides;

  HOST_DEVICE void operator()(int i) const {
    const CellFluids cell = cells.fluids(i);
    const PerPhase<Dual> contents = contentsOf(cell);
    // Member by member, since a processor is slow to copy what it has only just put together.
    CellInside& inside = insides[i];
    CellOutside& outside = outsides[i];
    outside.depth = cells.rock[i].depth;
    outside.bulkVolume = cells.rock[i].bulkVolume;
    for (int phase = 0; phase < kPhases; ++phase) {
      const Dual mobility = cell.mobility(phase);
      inside.mobile.pressure[phase] = cell.pressure[phase];
      inside.mobile.mobility[phase] = mobility;
      inside.mobile.density[phase] = cell.density[phase];
      inside.contents[phase] = contents[phase];
      inside.capacity[phase] = cell.poreVolume.value * cell.b[phase].value;
      outside.mobile.pressure[phase] = cell.pressure[phase].value;
      outside.mobile.mobility[phase] = mobility.value;
      outside.mobile.density[phase] = cell.density[phase].value;
    }
    inside.mobile.rs = cell.rs;
    inside.mobile.rv = cell.rv;
    outside.mobile.rs = cell.rs.value;
    outside.mobile.rv = cell.rv.value;
    outside.weights = rowWeightsOf(cells.fluid.phases, cell, contents);
  }
};

/// What lies behind a block of a cell's row.
struct alignas(16) Link {
  double transmissibility = 0;
  /// Towards a cell, the slot of the block that points back. Towards a well, the place of the ConnectionFlow.
  int other = 0;
};

/// The surface rates from a cell into a well, allowing for its efficiency.
struct ConnectionFlow {
  PerPhase<Dual> byCell;
  PerPhase<Dual> byWell;
};

struct Imbalance {
  PerPhase<double> residual{};
  PerPhase<double> contents{};
  double share = 0;  ///< The largest residual, over the cell's capacity. Infinite if any is not a number.
};

/// A cell takes the derivatives of each flow by its own unknowns only. They go into its own diagonal block and, with
/// the opposite sign, into its neighbour's row, so every block has one writer.
struct AssembleCells {
  Phases phases;
  FaceRatios faceRatios;
  double step;
  int cellCount;
  MatrixView matrix;
  const Link* links;
  const CellInside* insides;
  const CellOutside* outsides;
  const SettledCell* settled;
  const ConnectionFlow* connections;
  Triple* rightSide;
  Imbalance* imbalances;

  /// Out of cell i, for each unit of transmissibility.
  HOST_DEVICE PerPhase<Dual> flowOut(int i, int j) const {
    const Mobile<Dual>& mine = insides[i].mobile;
    const Mobile<double>& theirs = outsides[j].mobile;
    const double halfHead = 0.5 * kGravity * (outsides[i].depth - outsides[j].depth);
    PerPhase<Dual> flow;
    PerPhase<double> myShare{};
    for (int phase = 0; phase < kPhases; ++phase) {
      const Dual potential =
          (mine.pressure[phase] - theirs.pressure[phase]) - (mine.density[phase] + theirs.density[phase]) * halfHead;
      const bool isUpstream = potential.value > 0 || (potential.value == 0 && i < j);
      flow[phase] = isUpstream ? potential * mine.mobility[phase] : potential * theirs.mobility[phase];
      myShare[phase] = isUpstream ? 1 : 0;
    }
    if (faceRatios == FaceRatios::Mean) {
      myShare[kOil] = outsides[i].bulkVolume / (outsides[i].bulkVolume + outsides[j].bulkVolume);
      myShare[kGas] = myShare[kOil];
    }
    const Dual oil = flow[kOil];
    if (phases.vaporisedOil) {
      flow[kOil] += (mine.rv * myShare[kGas] + theirs.rv * (1 - myShare[kGas])) * flow[kGas];
    }
    if (phases.dissolvedGas) {
      flow[kGas] += (mine.rs * myShare[kOil] + theirs.rs * (1 - myShare[kOil])) * oil;
    }
    return flow;
  }

  HOST_DEVICE void expectRow(int i) const {
    const int first = matrix.sliceStart[i];
    for (int slot = first; slot < first + matrix.lengths[i]; ++slot) {
      const bool towardsCell = slot > first && matrix.columns[slot] < cellCount;
      const double* block = matrix.values + 9 * static_cast<std::size_t>(towardsCell ? links[slot].other : slot);
      expectStore(block);
      expectStore(block + 8);
    }
  }

  HOST_DEVICE void operator()(int i) const {
    if (kLanes == 1 && i + kRowsAhead < cellCount) {
      expectRow(i + kRowsAhead);
    }
    PerPhase<Dual> balances;
    for (int c = 0; c < kPhases; ++c) {
      balances[c] = insides[i].contents[c] - settled[i].contents[c];
    }
    const auto add = [&balances](const PerPhase<Dual>& flow, double factor) INLINED {
      for (int c = 0; c < kPhases; ++c) {
        balances[c] += flow[c] * factor;
      }
    };
    for (int k = 1; k < matrix.lengths[i]; ++k) {
      const int slot = matrix.slot(i, k);
      const int j = matrix.columns[slot];
      const Link link = links[slot];
      if (j < cellCount) {
        const PerPhase<Dual> flow = flowOut(i, j);
        add(flow, step * link.transmissibility);
        storeBlock(matrix, link.other, outsides[j].weights.slopesOf(flow, -step * link.transmissibility));
      } else {
        add(connections[link.other].byCell, step);
        storeBlock(matrix, slot, outsides[i].weights.slopesOf(connections[link.other].byWell, step));
      }
    }
    finish(i, balances);
  }

  HOST_DEVICE void finish(int i, const PerPhase<Dual>& balances) const {
    const RowWeights weights = outsides[i].weights;
    Block diagonal = weights.slopesOf(balances, 1);
    if (!phases.has[kWater]) {
      diagonal.at[1][1] = outsides[i].bulkVolume;
    }
    if (!hasOilAndGas(phases)) {
      diagonal.at[2][2] = outsides[i].bulkVolume;
    }
    storeBlock(matrix, matrix.slot(i, 0), diagonal);
    rightSide[i] = weights.of(-balances[kWater].value, -balances[kOil].value, -balances[kGas].value);

    double worst = 0;
    for (int c = 0; c < kPhases; ++c) {
      imbalances[i].residual[c] = balances[c].value;
      imbalances[i].contents[c] = insides[i].contents[c].value;
      const double share = std::abs(balances[c].value) / insides[i].capacity[c];
      worst = share >= 0 ? std::max(worst, share) : kNoLimit;
    }
    imbalances[i].share = worst;
  }
};

/// How far all the cells are from balance.
struct Misfit {
  PerPhase<double> residual{};
  PerPhase<double> contents{};
  double share = 0;
  int worstCell = 0;

  HOST_DEVICE void absorb(const Misfit& other) {
    for (int c = 0; c < kPhases; ++c) {
      residual[c] += other.residual[c];
      contents[c] += other.contents[c];
    }
    if (other.share > share) {
      share = other.share;
      worstCell = other.worstCell;
    }
  }
};

struct SumImbalances {
  using Result = Misfit;
  const Imbalance* imbalances;

  HOST_DEVICE void operator()(int /*row*/, int i, Misfit& sum) const {
    sum.absorb({imbalances[i].residual, imbalances[i].contents, imbalances[i].share, i});
  }
};

}  // namespace fluxarium::reservoir
