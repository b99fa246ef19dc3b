#pragma once

#include <cstddef>
#include <cstring>

#include "compute/device/lanes.h"
#include "compute/reservoir/linear/block_matrix.h"
#include "compute/reservoir/linear/sweep_view.h"

#ifdef __CUDACC__
#define UNROLLED  // nvcc needs no telling.
#else
#define UNROLLED _Pragma("GCC unroll 9")
#endif

namespace fluxarium::reservoir {

/// Three floats, and a fourth that means nothing but lets a CPU treat them as one.
struct alignas(16) Single {
#ifdef __CUDACC__
  float at[4] = {};
#else
  Lanes::Raw at = {};
#endif
};

/// `left + factor * right`
HOST_DEVICE Single plusScaled(const Single& left, float factor, const Single& right) {
#ifdef __CUDACC__
  return {{multiplyAdd(factor, right.at[0], left.at[0]), multiplyAdd(factor, right.at[1], left.at[1]),
           multiplyAdd(factor, right.at[2], left.at[2]), 0}};
#else
  return {left.at + factor * right.at};
#endif
}

struct SingleBlock {
  Single columns[3];

  HOST_DEVICE Single times(const Single& x) const {
    return plusScaled(plusScaled(plusScaled({}, x.at[0], columns[0]), x.at[1], columns[1]), x.at[2], columns[2]);
  }
};

/// Blocks by slot, in slices. Each of the three columns has an array of its own, since the first is often read alone.
struct SingleBlocks {
  float* values = nullptr;
  std::size_t columnSize = 0;  ///< Three floats for each slot, and at least one more.

  HOST_DEVICE float* columnAt(int slot, int unknown) const {
    const int lane = slot & (kLanes - 1);
    return values + unknown * columnSize + 3 * static_cast<std::size_t>(slot - lane) + lane;
  }
  HOST_DEVICE Single column(int slot, int unknown) const {
    const float* from = columnAt(slot, unknown);
#ifdef __CUDACC__
    return {{from[0], from[kLanes], from[2 * kLanes], 0}};
#else
    Single loaded;
    std::memcpy(&loaded.at, from, sizeof loaded.at);
    return loaded;
#endif
  }
  HOST_DEVICE void setColumn(int slot, int unknown, const Single& column) const {
    float* to = columnAt(slot, unknown);
    to[0] = column.at[0];
    to[kLanes] = column.at[1];
    to[2 * kLanes] = column.at[2];
  }
  HOST_DEVICE SingleBlock operator[](int slot) const {
    return {{column(slot, 0), column(slot, 1), column(slot, 2)}};
  }
};

HOST_DEVICE Single narrowed(double a, double b, double c) {
  Single single;
  single.at[0] = static_cast<float>(a);
  single.at[1] = static_cast<float>(b);
  single.at[2] = static_cast<float>(c);
  return single;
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

/// Likewise MatrixView::store.
HOST_DEVICE void storeBlock(const MatrixView& matrix, int slot, const Block& block) {
  const int lane = slot & (kLanes - 1);
  double* to = matrix.values + 9 * static_cast<std::size_t>(slot - lane) + lane;
  UNROLLED
  for (int i = 0; i < 9; ++i) {
    to[i * kLanes] = block.at[i / 3][i % 3];
  }
}

}  // namespace fluxarium::reservoir
