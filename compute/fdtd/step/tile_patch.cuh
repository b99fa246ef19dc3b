#pragma once

#include "compute/fdtd/step/quad.cuh"
#include "compute/fdtd/step/tile_kernels.h"

// A thread's cells of a tile. It gets its neighbours' edges by shuffle along x and through shared memory along y.
namespace fluxarium::fdtd {

inline constexpr int kLanes = kTileSide / kColumns;

__device__ __forceinline__ float fromLeft(float value) {
  return __shfl_up_sync(0xffffffff, value, 1, kLanes);
}

__device__ __forceinline__ float fromRight(float value) {
  return __shfl_down_sync(0xffffffff, value, 1, kLanes);
}

/// Hands `own` to the patch above or below, and takes what the patch `offset` rows of patches away hands over. Each
/// `Channel` has memory of its own, which the barrier of the next exchange keeps from being written before it is read.
template <int Channel, int PatchRows>
__device__ __forceinline__ void exchange(const Quad& own, int offset, Quad& other) {
  __shared__ float4 edges[PatchRows][kLanes];
  store(&edges[threadIdx.y][threadIdx.x], own);
  __syncthreads();
  load(other, &edges[min(max(static_cast<int>(threadIdx.y) + offset, 0), PatchRows - 1)][threadIdx.x]);
}

/// `Matter` supplies the absorber and the media.
template <int Rows, Polarization Kind, bool Averaged>
struct Patch {
  static_assert(kHalo % Rows == 0 && kHalo % kColumns == 0, "a patch lies wholly in the halo or wholly in the core");
  static constexpr int kPatchRows = kTileSide / Rows;

  int i;  // Of the first cell, in the grid.
  int j;
  bool inCore;
  Quad z[Rows];
  Quad x[Rows];
  Quad y[Rows];
  Quad meanSquare[Rows] = {};

  __device__ __forceinline__ Patch(const Pass& pass, int tileI, int tileJ) {
    const int column = threadIdx.x * kColumns;
    const int row = threadIdx.y * Rows;
    i = tileI + column;
    j = tileJ + row;
    inCore = column >= kHalo && column < kTileSide - kHalo && row >= kHalo && row < kTileSide - kHalo;
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const Place index = pass.grid.layout.index(i, j + r);
      load(z[r], pass.from.z + index);
      load(x[r], pass.from.x + index);
      load(y[r], pass.from.y + index);
      if (Averaged && inCore) {
        load(meanSquare[r], pass.batch.meanSquare + index);
      }
    }
  }

  template <class Matter>
  __device__ __forceinline__ void step(const Pass& pass, Matter& matter, bool isFirst) {
    if constexpr (Kind == Polarization::TM) {
      stepTm(matter, pass.grid.magneticDrive);
    } else {
      stepHz(pass, matter, isFirst && matter.isCoupled);
      stepExEy(matter);
    }
  }

  template <class Matter>
  __device__ __forceinline__ void stepTm(Matter& matter, float magneticDrive) {
    Quad edge;
    exchange<0, kPatchRows>(z[0], 1, edge);
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const float right = fromRight(z[r][0]);
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        const float alongX = rightOf(z[r], c, right) - z[r][c];
        const float alongY = (r + 1 < Rows ? z[(r + 1) % Rows][c] : edge[c]) - z[r][c];
        x[r][c] = nextH(x[r][c], matter.stretchYh(alongY, r, c), magneticDrive);
        y[r][c] = nextH(y[r][c], -matter.stretchXh(alongX, r, c), magneticDrive);
      }
    }
    exchange<1, kPatchRows>(x[Rows - 1], -1, edge);
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const float left = fromLeft(y[r][kColumns - 1]);
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        const float alongX = y[r][c] - leftOf(y[r], c, left);
        const float alongY = x[r][c] - (r > 0 ? x[(r + Rows - 1) % Rows][c] : edge[c]);
        z[r][c] =
            matter.template next<0>(z[r][c], matter.stretchXe(alongX, r, c) - matter.stretchYe(alongY, r, c), r, c);
      }
    }
  }

  /// Couplings make E reach a cell further than the halo allows for, unless the first step `looksBeyond` the tile.
  template <class Matter>
  __device__ __forceinline__ void stepHz(const Pass& pass, Matter& matter, bool looksBeyond) {
    const Layout& layout = pass.grid.layout;
    Quad edge;
    exchange<0, kPatchRows>(x[0], 1, edge);
    if (looksBeyond && threadIdx.y == kPatchRows - 1 && j + Rows <= layout.ny) {
      load(edge, pass.from.x + layout.index(i, j + Rows));
    }
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      float right = fromRight(y[r][0]);
      if (looksBeyond && threadIdx.x == kLanes - 1 && i + kColumns <= layout.nx) {
        right = pass.from.y[layout.index(i + kColumns, j + r)];
      }
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        const float alongX = rightOf(y[r], c, right) - y[r][c];
        const float alongY = (r + 1 < Rows ? x[(r + 1) % Rows][c] : edge[c]) - x[r][c];
        z[r][c] =
            nextH(z[r][c], matter.stretchXh(alongX, r, c) - matter.stretchYh(alongY, r, c), pass.grid.magneticDrive);
      }
    }
  }

  template <class Matter>
  __device__ __forceinline__ void stepExEy(Matter& matter) {
    Quad edge;
    exchange<1, kPatchRows>(z[Rows - 1], -1, edge);
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const float left = fromLeft(z[r][kColumns - 1]);
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        const float alongX = z[r][c] - leftOf(z[r], c, left);
        const float alongY = z[r][c] - (r > 0 ? z[(r + Rows - 1) % Rows][c] : edge[c]);
        x[r][c] = matter.template next<0>(x[r][c], matter.stretchYe(alongY, r, c), r, c);
        y[r][c] = matter.template next<1>(y[r][c], -matter.stretchXe(alongX, r, c), r, c);
      }
    }
    if (matter.isCoupled) {
      couple(matter, edge);
    }
  }

  template <class Matter>
  __device__ __forceinline__ void couple(const Matter& matter, const Quad& edge) {
    Quad toY[Rows];  // What each cell's node adds to the Ey above it and below it.
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const Quad& lower = *(r > 0 ? static_cast<const Quad*>(&z[(r + Rows - 1) % Rows]) : &edge);
      const float left = fromLeft(z[r][kColumns - 1]);
      const float lowerLeft = fromLeft(lower[kColumns - 1]);
      Quad toX;
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        const float west = leftOf(z[r], c, left);
        const float southWest = leftOf(lower, c, lowerLeft);
        toX[c] = coupled(matter.couplingAt(r, c), southWest - lower[c], west - z[r][c]);
        toY[r][c] = coupled(matter.couplingAt(r, c), west - southWest, z[r][c] - lower[c]);
      }
      const float right = fromRight(toX[0]);
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        x[r][c] += toX[c] + rightOf(toX, c, right);
      }
    }
    Quad upper;
    exchange<2, kPatchRows>(toY[0], 1, upper);
#pragma unroll
    for (int cell = 0; cell < Rows * kColumns; ++cell) {
      const int r = cell / kColumns;
      const int c = cell % kColumns;
      y[r][c] += toY[r][c] + (r + 1 < Rows ? toY[(r + 1) % Rows][c] : upper[c]);
    }
  }

  __device__ __forceinline__ void average(float weight) {
    if constexpr (Averaged) {
#pragma unroll
      for (int cell = 0; cell < Rows * kColumns; ++cell) {
        float& mean = meanSquare[cell / kColumns][cell % kColumns];
        mean = nextMeanSquare(mean, z[cell / kColumns][cell % kColumns], weight);
      }
    }
  }

  __device__ __forceinline__ void writeBack(const Pass& pass) const {
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const Place index = pass.grid.layout.index(i, j + r);
      store(pass.to.z + index, z[r]);
      store(pass.to.x + index, x[r]);
      store(pass.to.y + index, y[r]);
      if constexpr (Averaged) {
        store(pass.batch.meanSquare + index, meanSquare[r]);
      }
    }
  }
};

}  // namespace fluxarium::fdtd
