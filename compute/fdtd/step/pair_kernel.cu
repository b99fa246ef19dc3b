// Two steps of a 3-D grid in one pass. A block marches up through a column of cells with the second step a plane behind
// the first. It works out more than it writes: a quad on either side, two rows in front and one behind, and likewise
// two planes below and one above.

#include "compute/device/cuda_check.h"
#include "compute/fdtd/step/plane_kernels.h"
#include "compute/fdtd/step/plane_update.cuh"

namespace fluxarium::fdtd {
namespace {

constexpr int kQuads = 18;
constexpr int kRows = 14;
constexpr int kSharedBytes = 3 * kQuads * kRows * Exchange::kBytesEach;
constexpr int kDepth = 32;
/// Running convolutions, in a cell that lies in three absorbers.
constexpr int kSums = 12;

// The absorbers' memory between the two steps stays with its thread, since the blocks that share a cell would spoil it
// for each other.

struct InFirstStep {
  const float* __restrict__ from;
  float4* held;

  __device__ __forceinline__ void read(Quad& sums, Place place, int /*number*/) const { fetch(sums, from + place); }
  __device__ __forceinline__ void write(const Quad& sums, Place /*place*/, int number) const {
    store(held + number, sums);
  }
};

struct InSecondStep {
  const float4* held;
  float* __restrict__ to;
  bool writes;

  __device__ __forceinline__ void read(Quad& sums, Place /*place*/, int number) const { load(sums, held + number); }
  __device__ __forceinline__ void write(const Quad& sums, Place place, int /*number*/) const {
    if (writes) {
      store(to + place, sums);
    }
  }
};

__global__ void __launch_bounds__(256, 2)
    stepPlanesTwice(const Grid grid, const float* __restrict__ from, float* __restrict__ to, int depth) {
  extern __shared__ float4 shared[];
  const int quads = blockDim.x;
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int rows = blockDim.y;
  const int thread = y * quads + x;
  const int threads = rows * quads;
  const int stride = threads * Exchange::kBytesEach / sizeof(float4);
  const Exchange firstH{shared, threads};
  const Exchange firstE{shared + stride, threads};
  const Exchange secondH{shared + 2 * stride, threads};

  const int first = blockIdx.z * depth;
  const int end = min(first + depth, grid.layout.nz);
  Spot spot{grid, kColumns * (static_cast<int>(blockIdx.x) * (quads - 2) + x - 1),
            static_cast<int>(blockIdx.y) * (rows - 3) + y - 2, max(first - 2, 0)};
  const bool inGrid = grid.layout.contains(spot.i, spot.j);
  const bool takesSecond = inGrid && y > 0 && y < rows - 1 && x < quads - 1;
  const bool isCore = takesSecond && x > 0 && y > 1;

  // Of the plane below.
  Quad h1Below[3] = {};
  Quad e1Below[3] = {};
  const Run* runBelow = nullptr;
  Quad h2TwoBelow[3] = {};
  float4 held[2][kSums];
  RowRuns row = inGrid ? grid.media.row(spot.j, spot.k) : RowRuns{};

  for (; spot.k <= end; ++spot.k) {
    const bool takesFirst = inGrid && spot.k < grid.layout.nz;
    const InFirstStep inFirst{from, held[spot.k & 1]};
    Quad h[3] = {};
    Quad e[3] = {};
    const Run* run = nullptr;
    if (takesFirst) {
      Quad above[3];
#pragma unroll
      for (int axis = 0; axis < 3; ++axis) {
        fetch(e[axis], from + spot.place(electric(axis)));
        fetch(h[axis], from + spot.place(magnetic(axis)));
      }
      fetch(above[0], from + spot.above().place(Component::Ex));
      fetch(above[1], from + spot.above().place(Component::Ey));
      const Neighbours next = fetchNeighbours(spot, from);
      const RowRuns own = row;
      if (spot.k < min(end, grid.layout.nz - 1)) {
        row = grid.media.row(spot.j, spot.k + 1);
      }
      run = grid.media.find(spot.i, own);
      stepH(spot, inFirst, e, above, next, h);
    }
    firstH.give<false>(thread, h);
    __syncthreads();

    // The first cell of each row gets a wrong E here, which is too far out to matter.
    if (takesFirst && y > 0) {
      stepE(spot, inFirst, run, h, h1Below, firstH.take(thread - quads, thread - 1), e);
    }
    const InSecondStep inSecond{held[~spot.k & 1], to, isCore && spot.k > first};
    if (takesSecond && spot.k >= max(first, 1)) {
      stepH(spot.below(), inSecond, e1Below, e, firstE.take(thread + quads, thread + 1), h1Below);
    }
    const Quad(&h2Below)[3] = h1Below;
    if (inSecond.writes) {
      put<false>(spot.below(), h2Below, to);
    }
    secondH.give<false>(thread, h2Below);
    __syncthreads();

    firstE.give<true>(thread, e);
    if (inSecond.writes) {
      stepE(spot.below(), inSecond, runBelow, h2Below, h2TwoBelow, secondH.take(thread - quads, thread - 1), e1Below);
      put<true>(spot.below(), e1Below, to);
    }
    assign(h2TwoBelow, h2Below);
    assign(h1Below, h);
    assign(e1Below, e);
    runBelow = run;
  }
}

}  // namespace

void launchTwoSteps(Executor& executor, const Grid& grid, const float* from, float* to) {
  const dim3 blocks{blocksFor(grid.layout.nx, kColumns * (kQuads - 2)), blocksFor(grid.layout.ny, kRows - 3),
                    blocksFor(grid.layout.nz, kDepth)};
  stepPlanesTwice<<<blocks, dim3{kQuads, kRows}, kSharedBytes, streamOf(executor)>>>(grid, from, to, kDepth);
  checkLaunch("fdtd/step_planes_twice");
}

}  // namespace fluxarium::fdtd
