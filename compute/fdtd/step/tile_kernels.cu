// A block loads a tile into registers, takes it through up to kHalo steps and writes back its core. What is wrong at
// the tile's edge creeps in by a cell a step, and so never reaches the core.

#include "compute/device/cuda_check.h"
#include "compute/fdtd/step/tile_patch.cuh"

namespace fluxarium::fdtd {
namespace {

// Rows in a patch. A general tile keeps ten values a cell or more in registers, a uniform one four.
constexpr int kUniformRows = 4;
constexpr int kGeneralRows = 2;

struct UniformMatter {
  static constexpr bool isCoupled = false;
  float keep;
  float drive;

  __device__ float stretchXe(float difference, int, int) const { return difference; }
  __device__ float stretchXh(float difference, int, int) const { return difference; }
  __device__ float stretchYe(float difference, int, int) const { return difference; }
  __device__ float stretchYh(float difference, int, int) const { return difference; }
  __device__ float couplingAt(int, int) const { return 0; }
  template <int Edge>
  __device__ float next(float e, float curl, int, int) const {
    return nextE(e, curl, keep, drive);
  }
};

/// If the tile `Absorbs` at all, it treats every cell as one of the absorber, which outside it changes no bit.
template <Polarization Kind, bool Absorbs>
struct GeneralMatter {
  static constexpr int kEdges = Kind == Polarization::TM ? 1 : 2;

  bool isCoupled;
  Quad keep[kEdges][kGeneralRows] = {};
  Quad drive[kEdges][kGeneralRows] = {};
  Quad coupling[kGeneralRows] = {};
  Quad memoryXe[kGeneralRows] = {};
  Quad memoryXh[kGeneralRows] = {};
  Quad memoryYe[kGeneralRows] = {};
  Quad memoryYh[kGeneralRows] = {};
  Quad decayXe;
  Quad decayXh;
  float decayYe[kGeneralRows];
  float decayYh[kGeneralRows];

  __device__ __forceinline__ GeneralMatter(const Pass& pass, const GeneralTile& tile, int i, int j)
      : isCoupled{tile.isCoupled} {
    const Grid& grid = pass.grid;
    if constexpr (Absorbs) {
      loadDecay(grid.absorbers[0], i, decayXe, decayXh);
      loadDecay(grid.absorbers[1], j, decayYe, decayYh);
      forEachMemory(grid, pass.from, i, j, [](float& held, const float& stored) { held = stored; });
    }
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
#pragma unroll
        for (int edge = 0; edge < kEdges; ++edge) {
          keep[edge][r][c] = run.medium.keep[kEdges == 1 ? 2 : edge];
          drive[edge][r][c] = run.medium.drive[kEdges == 1 ? 2 : edge];
        }
        coupling[r][c] = run.medium.coupling[2];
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
  __device__ __forceinline__ void forEachMemory(const Grid& grid, const FlatArrays& fields, int i, int j,
                                                Visitor visit) {
#pragma unroll
    for (int cell = 0; cell < kGeneralRows * kColumns; ++cell) {
      const int r = cell / kColumns;
      const int c = cell % kColumns;
      const bool inGrid = grid.layout.contains(i + c, j + r);
      if (const int slot = grid.absorbers[0].slot(i + c); inGrid && slot >= 0) {
        visit(memoryXe[r][c], fields.memoryXe[grid.memoryIndex(0, slot, 0, j + r, 0)]);
        visit(memoryXh[r][c], fields.memoryXh[grid.memoryIndex(0, slot, 0, j + r, 0)]);
      }
      if (const int slot = grid.absorbers[1].slot(j + r); inGrid && slot >= 0) {
        visit(memoryYe[r][c], fields.memoryYe[grid.memoryIndex(1, slot, i + c, 0, 0)]);
        visit(memoryYh[r][c], fields.memoryYh[grid.memoryIndex(1, slot, i + c, 0, 0)]);
      }
    }
  }

  __device__ float stretchXe(float difference, int r, int c) {
    return Absorbs ? stretch(difference, decayXe[c], memoryXe[r][c]) : difference;
  }
  __device__ float stretchXh(float difference, int r, int c) {
    return Absorbs ? stretch(difference, decayXh[c], memoryXh[r][c]) : difference;
  }
  __device__ float stretchYe(float difference, int r, int c) {
    return Absorbs ? stretch(difference, decayYe[r], memoryYe[r][c]) : difference;
  }
  __device__ float stretchYh(float difference, int r, int c) {
    return Absorbs ? stretch(difference, decayYh[r], memoryYh[r][c]) : difference;
  }
  __device__ float couplingAt(int r, int c) const {
    return coupling[r][c];
  }
  template <int Edge>
  __device__ float next(float e, float curl, int r, int c) const {
    return nextE(e, curl, keep[Edge][r][c], drive[Edge][r][c]);
  }
};

/// The sites among a thread's cells.
struct PatchSites {
  static constexpr int kCells = kGeneralRows * kColumns;
  static constexpr unsigned kFirstArray = 011111111;

  const int* codes;      ///< By cell of the patch: TileSite::code, or zero.
  unsigned present = 0;  ///< Three bits a cell, one for each array.

  __device__ __forceinline__ PatchSites(const GeneralTile& tile, const TileSite* sites) {
    __shared__ int table[kTileSide * kTileSide];
    const int thread = threadIdx.y * kLanes + threadIdx.x;
    codes = table + thread * kCells;
    if (tile.siteCount == 0) {
      return;
    }
    for (int cell = thread; cell < kTileSide * kTileSide; cell += blockDim.x * blockDim.y) {
      table[cell] = 0;
    }
    __syncthreads();
    for (int index = thread; index < tile.siteCount; index += blockDim.x * blockDim.y) {
      const TileSite site = sites[tile.firstSite + index];
      const int row = site.cell / kTileSide;
      const int column = site.cell % kTileSide;
      const int holder = row / kGeneralRows * kLanes + column / kColumns;
      table[holder * kCells + row % kGeneralRows * kColumns + column % kColumns] = site.code;
    }
    __syncthreads();
#pragma unroll
    for (int cell = 0; cell < kCells; ++cell) {
      present |= (codes[cell] & 7) << 3 * cell;
    }
  }

  /// All of the tile waits for this, so it has no branch between one cell's load and the next.
  template <int Array, bool Kicks, bool Reads>
  __device__ __forceinline__ void visitArray(Quad (&fields)[kGeneralRows], const Batch& batch, int step,
                                             bool inCore) const {
    if (!(Kicks || Reads) || (present & kFirstArray << Array) == 0) {
      return;
    }
    const auto has = [&](int cell) { return (present >> (3 * cell + Array) & 1) != 0; };
    const auto placeOf = [&](int code) {
      return ((code >> TileSite::kSiteShift) + __popc(code & ((1 << Array) - 1))) * batch.steps + step;
    };
#pragma unroll
    for (int cell = 0; cell < kCells && Kicks; ++cell) {
      const int code = codes[cell];
      const float kick = __ldg(batch.kicks + (has(cell) ? placeOf(code) : 0));
      float& field = fields[cell / kColumns][cell % kColumns];
      field = has(cell) ? kicked(field, kick, code >> (Array + TileSite::kHardShift) & 1) : field;
    }
    if (Reads && inCore && batch.readings != nullptr) {
#pragma unroll
      for (int cell = 0; cell < kCells; ++cell) {
        if (has(cell)) {
          batch.readings[placeOf(codes[cell])] = fields[cell / kColumns][cell % kColumns];
        }
      }
    }
  }

  /// Before a step it kicks H. After one it kicks E, and reads both.
  template <Polarization Kind, bool After, class Patch>
  __device__ __forceinline__ void visit(Patch& patch, const Batch& batch, int step) const {
    constexpr bool kKicksZ = (Kind == Polarization::TM) == After;
    visitArray<0, kKicksZ, After>(patch.z, batch, step, patch.inCore);
    visitArray<1, !kKicksZ, After>(patch.x, batch, step, patch.inCore);
    visitArray<2, !kKicksZ, After>(patch.y, batch, step, patch.inCore);
  }
};

template <Polarization Kind, bool Averaged>
__global__ void __launch_bounds__(kLanes* kTileSide / kUniformRows, Averaged ? 2 : 3)
    stepUniformTiles(const Pass pass, const UniformTile* tiles) {
  const UniformTile tile = tiles[blockIdx.x];
  Patch<kUniformRows, Kind, Averaged> patch{pass, tile.i, tile.j};
  UniformMatter matter{tile.keep, tile.drive};
  for (int step = 0; step < pass.steps; ++step) {
    patch.step(pass, matter, step == 0);
    patch.average(pass.batch.meanWeight);
  }
  if (patch.inCore) {
    patch.writeBack(pass);
  }
}

template <Polarization Kind, bool Averaged, bool Absorbs>
__device__ __forceinline__ void stepGeneralTile(const Pass& pass, const GeneralTile& tile, const TileSite* allSites) {
  Patch<kGeneralRows, Kind, Averaged> patch{pass, tile.i, tile.j};
  GeneralMatter<Kind, Absorbs> matter{pass, tile, patch.i, patch.j};
  const PatchSites sites{tile, allSites};
  for (int step = 0; step < pass.steps; ++step) {
    if (sites.present != 0 && pass.batch.kicksMagnetic) {
      sites.visit<Kind, false>(patch, pass.batch, pass.firstStep + step);
    }
    patch.step(pass, matter, step == 0);
    if (sites.present != 0) {
      sites.visit<Kind, true>(patch, pass.batch, pass.firstStep + step);
    }
    patch.average(pass.batch.meanWeight);
  }
  if (patch.inCore) {
    patch.writeBack(pass);
    if constexpr (Absorbs) {
      matter.forEachMemory(pass.grid, pass.to, patch.i, patch.j,
                           [](const float& held, float& stored) { stored = held; });
    }
  }
}

template <Polarization Kind, bool Averaged>
__global__ void __launch_bounds__(kLanes* kTileSide / kGeneralRows, 1)
    stepGeneralTiles(const Pass pass, const GeneralTile* tiles, const TileSite* allSites) {
  const GeneralTile tile = tiles[blockIdx.x];
  if (isClearOfEnds(pass.grid, tile.i, tile.j)) {
    stepGeneralTile<Kind, Averaged, false>(pass, tile, allSites);
  } else {
    stepGeneralTile<Kind, Averaged, true>(pass, tile, allSites);
  }
}

template <class Kernel>
Kernel kernelFor(const Pass& pass, Kernel tm, Kernel averagedTm, Kernel te) {
  if (pass.grid.layout.polarization == Polarization::TE) {
    return te;
  }
  return pass.batch.meanSquare != nullptr ? averagedTm : tm;
}

}  // namespace

void launchUniformTiles(Executor& executor, const Pass& pass, std::span<const UniformTile> tiles) {
  if (!tiles.empty()) {
    const auto kernel = kernelFor(pass, stepUniformTiles<Polarization::TM, false>,
                                  stepUniformTiles<Polarization::TM, true>, stepUniformTiles<Polarization::TE, false>);
    kernel<<<tiles.size(), dim3{kLanes, kTileSide / kUniformRows}, 0, streamOf(executor)>>>(pass, tiles.data());
    checkLaunch("fdtd/uniform_tiles");
  }
}

void launchGeneralTiles(Executor& executor, const Pass& pass, std::span<const GeneralTile> tiles,
                        const TileSite* sites) {
  if (!tiles.empty()) {
    const auto kernel = kernelFor(pass, stepGeneralTiles<Polarization::TM, false>,
                                  stepGeneralTiles<Polarization::TM, true>, stepGeneralTiles<Polarization::TE, false>);
    kernel<<<tiles.size(), dim3{kLanes, kTileSide / kGeneralRows}, 0, streamOf(executor)>>>(pass, tiles.data(), sites);
    checkLaunch("fdtd/general_tiles");
  }
}

}  // namespace fluxarium::fdtd
