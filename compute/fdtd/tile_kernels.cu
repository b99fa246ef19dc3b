// A block loads a tile into registers, takes it through up to kHalo steps and writes back its core. What is wrong at
// the tile's edge creeps in by a cell a step, and so never reaches the core. A thread holds a patch four cells wide;
// it gets its neighbours' edges by shuffle along x and through shared memory along y.

#include "compute/device/cuda_check.h"
#include "compute/fdtd/tile_kernels.h"

namespace fluxarium::fdtd {
namespace {

constexpr int kColumns = 4;
constexpr int kLanes = kTileSide / kColumns;
constexpr unsigned kWholeWarp = 0xffffffff;
// Rows in a patch. A general tile keeps ten values a cell in registers, a uniform one four.
constexpr int kUniformRows = 4;
constexpr int kGeneralRows = 2;

using Quad = float[kColumns];

__device__ __forceinline__ void load(Quad& values, const void* from) {
  const float4 packed = *static_cast<const float4*>(from);
  values[0] = packed.x;
  values[1] = packed.y;
  values[2] = packed.z;
  values[3] = packed.w;
}

__device__ __forceinline__ void store(void* to, const Quad& values) {
  *static_cast<float4*>(to) = {values[0], values[1], values[2], values[3]};
}

/// One thread's cells. `Matter` supplies the absorber and the media.
template <int Rows, bool Averaged>
struct Patch {
  static_assert(kHalo % Rows == 0 && kHalo % kColumns == 0, "a patch lies wholly in the halo or wholly in the core");
  static constexpr int kPatchRows = kTileSide / Rows;

  int i;  // Of the first cell, in the grid.
  int j;
  bool inCore;
  Quad ez[Rows];
  Quad hx[Rows];
  Quad hy[Rows];
  Quad meanSquare[Rows] = {};

  __device__ __forceinline__ Patch(const Pass& pass, int tileI, int tileJ) {
    const int column = threadIdx.x * kColumns;
    const int row = threadIdx.y * Rows;
    i = tileI + column;
    j = tileJ + row;
    inCore = column >= kHalo && column < kTileSide - kHalo && row >= kHalo && row < kTileSide - kHalo;
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const std::size_t index = pass.grid.layout.index(i, j + r);
      load(ez[r], pass.from.ez + index);
      load(hx[r], pass.from.hx + index);
      load(hy[r], pass.from.hy + index);
      if (Averaged && inCore) {
        load(meanSquare[r], pass.batch.meanSquare + index);
      }
    }
  }

  template <class Matter>
  __device__ __forceinline__ void step(Matter& matter, float magneticDrive) {
    // Each of the two barriers also keeps the other array from being written again before it is read.
    __shared__ float4 firstEz[kPatchRows][kLanes];
    __shared__ float4 lastHx[kPatchRows][kLanes];
    const int y = threadIdx.y;
    Quad edge;

    store(&firstEz[y][threadIdx.x], ez[0]);
    __syncthreads();
    load(edge, &firstEz[min(y + 1, kPatchRows - 1)][threadIdx.x]);
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const float right = __shfl_down_sync(kWholeWarp, ez[r][0], 1, kLanes);
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        const float alongX = (c + 1 < kColumns ? ez[r][(c + 1) % kColumns] : right) - ez[r][c];
        const float alongY = (r + 1 < Rows ? ez[(r + 1) % Rows][c] : edge[c]) - ez[r][c];
        hx[r][c] = nextHx(hx[r][c], matter.stretchYh(alongY, r, c), magneticDrive);
        hy[r][c] = nextHy(hy[r][c], matter.stretchXh(alongX, r, c), magneticDrive);
      }
    }

    store(&lastHx[y][threadIdx.x], hx[Rows - 1]);
    __syncthreads();
    load(edge, &lastHx[max(y - 1, 0)][threadIdx.x]);
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const float left = __shfl_up_sync(kWholeWarp, hy[r][kColumns - 1], 1, kLanes);
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        const float alongX = hy[r][c] - (c > 0 ? hy[r][(c + kColumns - 1) % kColumns] : left);
        const float alongY = hx[r][c] - (r > 0 ? hx[(r + Rows - 1) % Rows][c] : edge[c]);
        ez[r][c] = nextEz(ez[r][c], matter.stretchXe(alongX, r, c), matter.stretchYe(alongY, r, c), matter.keepAt(r, c),
                          matter.driveAt(r, c));
      }
    }
  }

  __device__ __forceinline__ void average(float weight) {
    if constexpr (Averaged) {
#pragma unroll
      for (int cell = 0; cell < Rows * kColumns; ++cell) {
        float& mean = meanSquare[cell / kColumns][cell % kColumns];
        mean = nextMeanSquare(mean, ez[cell / kColumns][cell % kColumns], weight);
      }
    }
  }

  __device__ __forceinline__ void writeBack(const Pass& pass) const {
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const std::size_t index = pass.grid.layout.index(i, j + r);
      store(pass.to.ez + index, ez[r]);
      store(pass.to.hx + index, hx[r]);
      store(pass.to.hy + index, hy[r]);
      if constexpr (Averaged) {
        store(pass.batch.meanSquare + index, meanSquare[r]);
      }
    }
  }
};

struct UniformMatter {
  float keep;
  float drive;

  __device__ float stretchXe(float difference, int, int) const { return difference; }
  __device__ float stretchXh(float difference, int, int) const { return difference; }
  __device__ float stretchYe(float difference, int, int) const { return difference; }
  __device__ float stretchYh(float difference, int, int) const { return difference; }
  __device__ float keepAt(int, int) const { return keep; }
  __device__ float driveAt(int, int) const { return drive; }
};

/// Treats every cell as one of the absorber, which outside it changes no bit.
struct GeneralMatter {
  Quad keep[kGeneralRows] = {};
  Quad drive[kGeneralRows] = {};
  Quad memoryXe[kGeneralRows] = {};
  Quad memoryXh[kGeneralRows] = {};
  Quad memoryYe[kGeneralRows] = {};
  Quad memoryYh[kGeneralRows] = {};
  Quad decayXe;
  Quad decayXh;
  float decayYe[kGeneralRows];
  float decayYh[kGeneralRows];

  __device__ __forceinline__ GeneralMatter(const Pass& pass, int i, int j) {
    const Grid& grid = pass.grid;
    loadDecay(grid.absorberX, i, decayXe, decayXh);
    loadDecay(grid.absorberY, j, decayYe, decayYh);
    forEachMemory(grid, pass.from, i, j, [](float& held, const float& stored) { held = stored; });
#pragma unroll
    for (int r = 0; r < kGeneralRows; ++r) {
      if (!grid.layout.contains(i, j + r)) {  // Patches start at multiples of kColumns, so none straddles column 0.
        continue;
      }
      const Run* next = grid.media.find(i, j + r);
      Run run = *next;
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        if (i + c >= run.end) {
          run = run.end < grid.layout.nx ? *++next : Run{.end = run.end};
        }
        keep[r][c] = run.medium.keep;
        drive[r][c] = run.medium.drive;
      }
    }
  }

  template <int Count>
  static __device__ __forceinline__ void loadDecay(const AbsorberAxis& axis, int first, float (&e)[Count],
                                                   float (&h)[Count]) {
#pragma unroll
    for (int k = 0; k < Count; ++k) {
      const int slot = axis.slot(first + k);
      e[k] = slot < 0 ? 1.0F : axis.decayE[slot];
      h[k] = slot < 0 ? 1.0F : axis.decayH[slot];
    }
  }

  /// Pairs each value held here with its place in `fields`, where it has one.
  template <class Visitor>
  __device__ __forceinline__ void forEachMemory(const Grid& grid, const FieldArrays& fields, int i, int j,
                                                Visitor visit) {
#pragma unroll
    for (int cell = 0; cell < kGeneralRows * kColumns; ++cell) {
      const int r = cell / kColumns;
      const int c = cell % kColumns;
      const bool inGrid = grid.layout.contains(i + c, j + r);
      if (const int slot = grid.absorberX.slot(i + c); inGrid && slot >= 0) {
        visit(memoryXe[r][c], fields.memoryXe[grid.indexInX(slot, j + r)]);
        visit(memoryXh[r][c], fields.memoryXh[grid.indexInX(slot, j + r)]);
      }
      if (const int slot = grid.absorberY.slot(j + r); inGrid && slot >= 0) {
        visit(memoryYe[r][c], fields.memoryYe[grid.indexInY(i + c, slot)]);
        visit(memoryYh[r][c], fields.memoryYh[grid.indexInY(i + c, slot)]);
      }
    }
  }

  __device__ float stretchXe(float difference, int r, int c) {
    return stretch(difference, decayXe[c], memoryXe[r][c]);
  }
  __device__ float stretchXh(float difference, int r, int c) {
    return stretch(difference, decayXh[c], memoryXh[r][c]);
  }
  __device__ float stretchYe(float difference, int r, int c) {
    return stretch(difference, decayYe[r], memoryYe[r][c]);
  }
  __device__ float stretchYh(float difference, int r, int c) {
    return stretch(difference, decayYh[r], memoryYh[r][c]);
  }
  __device__ float keepAt(int r, int c) const {
    return keep[r][c];
  }
  __device__ float driveAt(int r, int c) const {
    return drive[r][c];
  }
};

/// The sites among a thread's cells.
struct PatchSites {
  static constexpr int kCells = kGeneralRows * kColumns;
  static constexpr int kNone = -1;

  const int* codes;  ///< By cell of the patch: 2 * site + hard, or kNone.
  bool any = false;

  __device__ __forceinline__ PatchSites(const GeneralTile& tile, const TileSite* sites) {
    __shared__ int table[kTileSide * kTileSide];
    const int thread = threadIdx.y * kLanes + threadIdx.x;
    codes = table + thread * kCells;
    if (tile.siteCount == 0) {
      return;
    }
    for (int cell = thread; cell < kTileSide * kTileSide; cell += blockDim.x * blockDim.y) {
      table[cell] = kNone;
    }
    __syncthreads();
    for (int index = thread; index < tile.siteCount; index += blockDim.x * blockDim.y) {
      const TileSite site = sites[tile.firstSite + index];
      const int row = site.cell / kTileSide;
      const int column = site.cell % kTileSide;
      const int holder = row / kGeneralRows * kLanes + column / kColumns;
      table[holder * kCells + row % kGeneralRows * kColumns + column % kColumns] = 2 * site.site + site.hard;
    }
    __syncthreads();
#pragma unroll
    for (int cell = 0; cell < kCells; ++cell) {
      any |= codes[cell] != kNone;
    }
  }

  template <class Patch>
  __device__ __forceinline__ void visit(Patch& patch, const Batch& batch, int step) const {
#pragma unroll
    for (int cell = 0; cell < kCells; ++cell) {
      const int r = cell / kColumns;
      const int c = cell % kColumns;
      if (const int code = codes[cell]; code != kNone) {
        patch.ez[r][c] = batch.kick(patch.ez[r][c], code >> 1, code & 1, step);
        if (patch.inCore) {
          batch.record(code >> 1, step, {patch.ez[r][c], patch.hx[r][c], patch.hy[r][c]});
        }
      }
    }
  }
};

template <bool Averaged>
__global__ void __launch_bounds__(kLanes* kTileSide / kUniformRows, Averaged ? 2 : 3)
    stepUniformTiles(const Pass pass, const UniformTile* tiles) {
  const UniformTile tile = tiles[blockIdx.x];
  Patch<kUniformRows, Averaged> patch{pass, tile.i, tile.j};
  UniformMatter matter{tile.keep, tile.drive};
  for (int step = 0; step < pass.steps; ++step) {
    patch.step(matter, pass.grid.magneticDrive);
    patch.average(pass.batch.meanWeight);
  }
  if (patch.inCore) {
    patch.writeBack(pass);
  }
}

template <bool Averaged>
__global__ void __launch_bounds__(kLanes* kTileSide / kGeneralRows, 1)
    stepGeneralTiles(const Pass pass, const GeneralTile* tiles, const TileSite* allSites) {
  const GeneralTile tile = tiles[blockIdx.x];
  Patch<kGeneralRows, Averaged> patch{pass, tile.i, tile.j};
  GeneralMatter matter{pass, patch.i, patch.j};
  const PatchSites sites{tile, allSites};
  for (int step = 0; step < pass.steps; ++step) {
    patch.step(matter, pass.grid.magneticDrive);
    if (sites.any) {
      sites.visit(patch, pass.batch, pass.firstStep + step);
    }
    patch.average(pass.batch.meanWeight);
  }
  if (patch.inCore) {
    patch.writeBack(pass);
    matter.forEachMemory(pass.grid, pass.to, patch.i, patch.j, [](const float& held, float& stored) { stored = held; });
  }
}

}  // namespace

void launchUniformTiles(Executor& executor, const Pass& pass, std::span<const UniformTile> tiles) {
  if (!tiles.empty()) {
    const auto kernel = pass.batch.meanSquare != nullptr ? stepUniformTiles<true> : stepUniformTiles<false>;
    kernel<<<tiles.size(), dim3{kLanes, kTileSide / kUniformRows}, 0, streamOf(executor)>>>(pass, tiles.data());
    checkLaunch("fdtd/uniform_tiles");
  }
}

void launchGeneralTiles(Executor& executor, const Pass& pass, std::span<const GeneralTile> tiles,
                        const TileSite* sites) {
  if (!tiles.empty()) {
    const auto kernel = pass.batch.meanSquare != nullptr ? stepGeneralTiles<true> : stepGeneralTiles<false>;
    kernel<<<tiles.size(), dim3{kLanes, kTileSide / kGeneralRows}, 0, streamOf(executor)>>>(pass, tiles.data(), sites);
    checkLaunch("fdtd/general_tiles");
  }
}

}  // namespace fluxarium::fdtd
