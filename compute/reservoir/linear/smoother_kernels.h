#pragma once

#include <cstddef>

#include "compute/reservoir/linear/block_matrix.h"
#include "compute/reservoir/linear/multigrid_kernels.h"

#ifdef __CUDACC__
#define UNROLLED  // nvcc needs no telling.
#else
#define UNROLLED _Pragma("GCC unroll 9")
#endif

// Block DILU in single precision: A is taken as (D + L) D^-1 (D + U), where L and U are its own and D makes the
// diagonals agree.
namespace fluxarium::reservoir {

/// Three floats, padded for one load.
struct alignas(16) Single {
  float at[4] = {};
};

/// `left + factor * right`
HOST_DEVICE Single plusScaled(Single left, float factor, const Single& right) {
#ifdef __CUDA_ARCH__
  constexpr int kUsed = 3;
#else
  constexpr int kUsed = 4;  // One vector instruction.
#endif
  UNROLLED
  for (int i = 0; i < kUsed; ++i) {
    left.at[i] = multiplyAdd(factor, right.at[i], left.at[i]);
  }
  return left;
}

/// Blocks by slot, column by column, in slices.
struct SingleBlocks {
  float* values = nullptr;

  HOST_DEVICE float* columnAt(int slot, int unknown) const {
    const int lane = slot & (kLanes - 1);
    return values + 9 * static_cast<std::size_t>(slot - lane) + 3 * unknown * kLanes + lane;
  }
  HOST_DEVICE Single column(int slot, int unknown) const {
    const float* from = columnAt(slot, unknown);
    return {{from[0], from[kLanes], from[2 * kLanes], 0}};
  }
  HOST_DEVICE void setColumn(int slot, int unknown, const Single& column) const {
    float* to = columnAt(slot, unknown);
    to[0] = column.at[0];
    to[kLanes] = column.at[1];
    to[2 * kLanes] = column.at[2];
  }
  HOST_DEVICE Single times(int slot, const Single& x) const {
    const Single first = plusScaled({}, x.at[0], column(slot, 0));
    return plusScaled(plusScaled(first, x.at[1], column(slot, 1)), x.at[2], column(slot, 2));
  }
};

HOST_DEVICE Single narrowed(double a, double b, double c) {
  return {{static_cast<float>(a), static_cast<float>(b), static_cast<float>(c), 0}};
}

/// As MatrixView::load, with offsets that the compiler knows.
HOST_DEVICE Block loadBlock(const MatrixView& matrix, int slot) {
  const int lane = slot & (kLanes - 1);
  const double* from = matrix.values + 9 * static_cast<std::size_t>(slot - lane) + lane;
  Block block;
  UNROLLED
  for (int i = 0; i < 9; ++i) {
    block.at[i / 3][i % 3] = from[i * kLanes];
  }
  return block;
}

/// Copies a row of the matrix to the smoother and to the multigrid's first level.
struct CopyRow {
  MatrixView matrix;
  const int* slotOf;  ///< For each of the matrix's slots.
  SingleBlocks blocks;
  Single* pressureSums;  ///< Of each row: its answer to a rise of one in every pressure.
  double* pressureValues;
  double* inverseDiagonal;

  HOST_DEVICE void operator()(int row) const {
    // More than rounding can take away, so that a sealed and incompressible compartment has a pivot.
    constexpr double kStiffening = 1e-13;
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

/// Replaces a row's diagonal block with the inverse of its D.
struct FactorRow {
  SweepView shape;
  SingleBlocks blocks;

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
      blocks.setColumn(row, i, narrowed(scale * cofactors[i][0], scale * cofactors[i][1], scale * cofactors[i][2]));
    }
  }

  HOST_DEVICE void operator()(int row) const {
    // Where the factors are exact, as along a line of cells, the last pivot could otherwise be all rounding.
    constexpr float kStiffening = 1e-5F;
    Single pivot[3] = {blocks.column(row, 0), blocks.column(row, 1), blocks.column(row, 2)};
    pivot[0] = plusScaled(pivot[0], kStiffening, pivot[0]);
    const Slots lower = shape.lower[row];
    for (int slot = lower.first; slot < lower.end; slot += kLanes) {
      const int other = shape.columns[slot];
      int back = shape.upper[other].first;
      while (shape.columns[back] != row) {
        back += kLanes;
      }
      UNROLLED
      for (int j = 0; j < 3; ++j) {
        pivot[j] = plusScaled(pivot[j], -1, blocks.times(slot, blocks.times(other, blocks.column(back, j))));
      }
    }
    storeInverse(row, pivot);
  }
};

/// Solves with D + L for what the pressures leave of the right-hand side. They enter as differences, which single
/// precision keeps however high their common level.
struct SweepForward {
  SweepView shape;
  SingleBlocks blocks;
  const Single* pressureSums;
  const double* pressures;
  Single* x;  ///< The right-hand side at first.

  HOST_DEVICE void operator()(int row) const {
    const double own = pressures[row];
    const Slots lower = shape.lower[row];
    const Slots upper = shape.upper[row];
    Single left = plusScaled(x[row], -static_cast<float>(own), pressureSums[row]);
    for (int slot = lower.first; slot < lower.end; slot += kLanes) {
      const int other = shape.columns[slot];
      left = plusScaled(left, static_cast<float>(own - pressures[other]), blocks.column(slot, 0));
      left = plusScaled(left, -1, blocks.times(slot, x[other]));
    }
    for (int slot = upper.first; slot < upper.end; slot += kLanes) {
      left = plusScaled(left, static_cast<float>(own - pressures[shape.columns[slot]]), blocks.column(slot, 0));
    }
    x[row] = blocks.times(row, left);
  }
};

/// Solves with 1 + D^-1 U.
struct SweepBack {
  SweepView shape;
  SingleBlocks blocks;
  Single* x;

  HOST_DEVICE void operator()(int row) const {
    const Slots upper = shape.upper[row];
    Single sum;
    for (int slot = upper.first; slot < upper.end; slot += kLanes) {
      sum = plusScaled(sum, 1, blocks.times(slot, x[shape.columns[slot]]));
    }
    x[row] = plusScaled(x[row], -1, blocks.times(row, sum));
  }
};

}  // namespace fluxarium::reservoir
