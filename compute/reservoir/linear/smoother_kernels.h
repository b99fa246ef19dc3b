#pragma once

#include "compute/reservoir/linear/multigrid_kernels.h"
#include "compute/reservoir/linear/single_blocks.h"

// Block DILU in single precision: A is taken as (D + L) D^-1 (D + U), where L and U are its own and D makes the
// diagonals agree.
namespace fluxarium::reservoir {

struct SmootherView {
  SweepView shape;
  SingleBlocks blocks;
  SingleBlock* inverses = nullptr;  ///< Of D.
  Single* pressureSums = nullptr;   ///< Of each row: its answer to a rise of one in every pressure.

  HOST_DEVICE Single times(Slots slots, const Single* x) const {
    Single sum;
    for (int slot = slots.first; slot < slots.end; slot += kLanes) {
      const Single other = x[shape.columns[slot]];
      sum = plusScaled(sum, 1, blocks[slot].times(other));
    }
    return sum;
  }
};

/// The preconditioner's input and output, in its own order of rows. What it finds is `pressures` plus `smoothed`.
struct PreconditionerPorts {
  Single* smoothed = nullptr;      ///< The right-hand side at first.
  double* pressureSide = nullptr;  ///< Its first equations again.
  const double* pressures = nullptr;
  /// What the sweeps learn of the matrix times the result: all but its diagonal and L times `smoothed`.
  Single* partImage = nullptr;
};

/// Copies a row of the matrix to the smoother and to the multigrid's first level.
struct CopyRow {
  MatrixView matrix;
  const int* slotOf;  ///< For each of the matrix's slots.
  SingleBlocks blocks;
  Single* pressureSums;
  double* pressureValues;
  double* inverseDiagonal;

  HOST_DEVICE void expectRow(int row) const {
    const int first = matrix.sliceStart[row];
    for (int slot = first; slot < first + matrix.lengths[row]; ++slot) {
      const int to = slotOf[slot];
      expectStore(pressureValues + to);
      UNROLLED
      for (int i = 0; i < 3; ++i) {
        expectStore(blocks.columnAt(to, i) + 2);
      }
    }
  }

  HOST_DEVICE void operator()(int row) const {
    // More than rounding can take away, so that a sealed and incompressible compartment has a pivot.
    constexpr double kStiffening = 1e-13;
    if (kLanes == 1 && row + kRowsAhead < matrix.rows) {
      expectRow(row + kRowsAhead);
    }
    Triple sum;
    const int first = matrix.slot(row, 0);
    const int end = first + matrix.lengths[row] * kLanes;
    for (int slot = first; slot < end; slot += kLanes) {
      const Block block = loadBlock(matrix, slot);
      const int to = slotOf[slot];
      UNROLLED
      for (int i = 0; i < 3; ++i) {
        blocks.setColumn(to, i, narrowed(block.at[0][i], block.at[1][i], block.at[2][i]));
        sum.at[i] += block.at[i][0];
      }
      pressureValues[to] = block.at[0][0];
    }
    const int place = slotOf[first];
    pressureSums[place] = narrowed(sum.at[0], sum.at[1], sum.at[2]);
    pressureValues[place] *= 1 + kStiffening;
    inverseDiagonal[place] = inverseOrZero(pressureValues[place]);
  }
};

struct FactorRow {
  SmootherView smoother;

  /// In double precision, where a product of three entries cannot leave the range.
  HOST_DEVICE void storeInverse(int row, const Single (&columns)[3]) const {
    double cofactors[3][3];
    UNROLLED
    for (int j = 0; j < 3; ++j) {
      const Single& a = columns[(j + 1) % 3];
      const Single& b = columns[(j + 2) % 3];
      UNROLLED
      for (int i = 0; i < 3; ++i) {
        cofactors[i][j] = static_cast<double>(a.at[(i + 1) % 3]) * b.at[(i + 2) % 3] -
                          static_cast<double>(a.at[(i + 2) % 3]) * b.at[(i + 1) % 3];
      }
    }
    const Single& a = columns[0];
    const double scale = 1 / (a.at[0] * cofactors[0][0] + a.at[1] * cofactors[1][0] + a.at[2] * cofactors[2][0]);
    UNROLLED
    for (int i = 0; i < 3; ++i) {
      smoother.inverses[row].columns[i] =
          narrowed(scale * cofactors[i][0], scale * cofactors[i][1], scale * cofactors[i][2]);
    }
  }

  HOST_DEVICE void operator()(int row) const {
    // Where the factors are exact, as along a line of cells, the last pivot could otherwise be all rounding.
    constexpr float kStiffening = 1e-5F;
    const SweepView& shape = smoother.shape;
    SingleBlock pivot = smoother.blocks[row];
    pivot.columns[0] = plusScaled(pivot.columns[0], kStiffening, pivot.columns[0]);
    const Slots lower = shape.lower[row];
    for (int slot = lower.first; slot < lower.end; slot += kLanes) {
      const int other = shape.columns[slot];
      int back = shape.upper[other].first;
      while (shape.columns[back] != row) {
        back += kLanes;
      }
      const SingleBlock tie = smoother.blocks[slot];
      const SingleBlock inverse = smoother.inverses[other];
      UNROLLED
      for (int j = 0; j < 3; ++j) {
        pivot.columns[j] = plusScaled(pivot.columns[j], -1, tie.times(inverse.times(smoother.blocks.column(back, j))));
      }
    }
    storeInverse(row, pivot.columns);
  }
};

/// Solves with D + L for what the pressures leave of the right-hand side. They enter as differences, which single
/// precision keeps however high their common level.
struct SweepForward {
  SmootherView smoother;
  PreconditionerPorts ports;

  HOST_DEVICE void operator()(int row) const {
    const double own = ports.pressures[row];
    const Slots lower = smoother.shape.lower[row];
    const Slots upper = smoother.shape.upper[row];
    Single left = ports.smoothed[row];
    Single image = plusScaled({}, static_cast<float>(own), smoother.pressureSums[row]);
    for (int slot = lower.first; slot < lower.end; slot += kLanes) {
      const int other = smoother.shape.columns[slot];
      const SingleBlock block = smoother.blocks[slot];
      const Single x = ports.smoothed[other];
      image = plusScaled(image, static_cast<float>(ports.pressures[other] - own), block.columns[0]);
      left = plusScaled(left, -1, block.times(x));
    }
    for (int slot = upper.first; slot < upper.end; slot += kLanes) {
      const double rise = ports.pressures[smoother.shape.columns[slot]] - own;
      image = plusScaled(image, static_cast<float>(rise), smoother.blocks.column(slot, 0));
    }
    const SingleBlock inverse = smoother.inverses[row];
    ports.smoothed[row] = inverse.times(plusScaled(left, -1, image));
    ports.partImage[row] = image;
  }
};

/// Solves with 1 + D^-1 U.
struct SweepBack {
  SmootherView smoother;
  PreconditionerPorts ports;

  HOST_DEVICE void operator()(int row) const {
    const SingleBlock inverse = smoother.inverses[row];
    const Single x = ports.smoothed[row];
    const Single image = ports.partImage[row];
    const Single sum = smoother.times(smoother.shape.upper[row], ports.smoothed);
    ports.smoothed[row] = plusScaled(x, -1, inverse.times(sum));
    ports.partImage[row] = plusScaled(image, 1, sum);
  }
};

}  // namespace fluxarium::reservoir
