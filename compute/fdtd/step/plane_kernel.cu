// A step of a 3-D grid in one pass. A block marches up through the planes of a column of cells, and a thread holds four
// cells along x. The first row and the first quad of each row only work out the new H that their neighbours need.

#include <algorithm>

#include "compute/device/cuda_check.h"
#include "compute/fdtd/step/plane_kernels.h"
#include "compute/fdtd/step/plane_update.cuh"

namespace fluxarium::fdtd {
namespace {

constexpr int kQuads = 17;
constexpr int kRows = 7;
constexpr int kThreads = kQuads * kRows;
/// Blocks in deeper columns drift apart, and no longer find each other's edges in the cache.
constexpr int kDeepest = 8;

struct BetweenCopies {
  const float* __restrict__ from;
  float* __restrict__ to;
  bool writes;

  __device__ __forceinline__ void read(Quad& sums, Place place, int /*number*/) const { fetch(sums, from + place); }
  __device__ __forceinline__ void write(const Quad& sums, Place place, int /*number*/) const {
    if (writes) {
      store(to + place, sums);
    }
  }
};

__device__ __forceinline__ void prefetch(const float* address) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

/// Has the cache fetch what the update of a quad will read that the one below it does not.
__device__ __forceinline__ void foresee(const Spot& spot, const float* from) {
#pragma unroll
  for (int axis = 0; axis < 3; ++axis) {
    const AbsorberAxis& absorber = spot.grid.absorbers[axis];
    if (const int slot = absorber.slot(Layout::pick(axis, spot.i, spot.j, spot.k)); slot >= 0) {
      const float* first = from + spot.grid.memoryIndex(axis, slot, spot.i, spot.j, spot.k);
#pragma unroll
      for (int number = 0; number < 6; ++number) {
        if (number % 3 != axis) {
          prefetch(first + absorber.memory[number]);
        }
      }
    }
  }
#pragma unroll
  for (int number = 0; number < 6; ++number) {
    prefetch(from + spot.place(static_cast<Component>(number)) + (number < 2 ? spot.grid.layout.plane : 0));
  }
}

__global__ void __launch_bounds__(kThreads, 4)
    stepPlanes(const Grid grid, const float* __restrict__ from, float* __restrict__ to, int depth) {
  // Planes take turns with the two halves, so that one barrier a plane is enough.
  __shared__ float4 shared[2][kThreads * Exchange::kBytesEach / sizeof(float4) + 1];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int thread = y * kQuads + x;
  const int first = blockIdx.z * depth;
  const int end = min(first + depth, grid.layout.nz);
  Spot spot{grid, kColumns * (static_cast<int>(blockIdx.x) * (kQuads - 1) + x - 1),
            static_cast<int>(blockIdx.y) * (kRows - 1) + y - 1, max(first - 1, 0)};
  const bool inGrid = grid.layout.contains(spot.i, spot.j) && thread > 0;

  Quad e[3] = {};
  Quad below[3] = {};
  RowRuns row;
  if (inGrid) {
    fetch(e[0], from + spot.place(Component::Ex));
    fetch(e[1], from + spot.place(Component::Ey));
    row = grid.media.row(spot.j, spot.k);
  }
  for (; spot.k < end; ++spot.k) {
    const BetweenCopies memory{from, to, inGrid && x > 0 && y > 0 && spot.k >= first};
    Quad h[3] = {};
    Quad above[3] = {};
    const Run* run = nullptr;
    if (inGrid) {
      fetch(above[0], from + spot.above().place(Component::Ex));
      fetch(above[1], from + spot.above().place(Component::Ey));
      fetch(e[2], from + spot.place(Component::Ez));
#pragma unroll
      for (int axis = 0; axis < 3; ++axis) {
        fetch(h[axis], from + spot.place(magnetic(axis)));
      }
      const RowRuns own = row;
      if (spot.k + 1 < end) {
        row = grid.media.row(spot.j, spot.k + 1);
        foresee(spot.above(), from);
      }
      run = grid.media.find(spot.i, own);
      stepH(spot, memory, e, above, fetchNeighbours(spot, from), h);
    }
    if (memory.writes) {
      put<false>(spot, h, to);
    }
    const Exchange exchange{shared[spot.k & 1], kThreads};
    exchange.give<false>(thread, h);
    __syncthreads();
    if (memory.writes) {
      stepE(spot, memory, run, h, below, exchange.take(thread - kQuads, thread - 1), e);
      put<true>(spot, e, to);
    }
    assign(below, h);
    assign(e, above);
  }
}

}  // namespace

void launchOneStep(Executor& executor, int multiprocessors, const Grid& grid, const float* from, float* to) {
  dim3 blocks{blocksFor(grid.layout.nx, kColumns * (kQuads - 1)), blocksFor(grid.layout.ny, kRows - 1)};
  // A column repeats a plane of the one below it, but a small grid needs short ones to keep the card busy.
  const int depth = std::clamp<int>(1.0 * blocks.x * blocks.y * grid.layout.nz / (4 * multiprocessors), 2, kDeepest);
  blocks.z = blocksFor(grid.layout.nz, depth);
  stepPlanes<<<blocks, dim3{kQuads, kRows}, 0, streamOf(executor)>>>(grid, from, to, depth);
  checkLaunch("fdtd/step_planes");
}

}  // namespace fluxarium::fdtd
