// A step of a 3-D grid in one pass, from one copy of the fields into the other. A block marches up through the planes
// of a column of cells, and a thread holds four cells along x. The first row and the first quad of each row only work
// out the new H that their neighbours need, which they pass on through shared memory.

#include <algorithm>

#include "compute/device/cuda_check.h"
#include "compute/fdtd/step/quad.cuh"
#include "compute/fdtd/step/stepper.h"

namespace fluxarium::fdtd {
namespace {

constexpr int kQuads = 17;
constexpr int kRows = 7;
/// Blocks in deeper columns drift apart, and no longer find each other's edges in the cache.
constexpr int kDeepest = 8;

struct Plane {
  const Grid& grid;
  const float* __restrict__ from;
  float* __restrict__ to;
  int i;
  int j;
  int k;
  bool writes;

  __device__ __forceinline__ Place index() const { return grid.layout.index(i, j, k); }
  __device__ __forceinline__ const float* source(Component component) const {
    return from + numberOf(component) * grid.layout.size + index();
  }

  __device__ __forceinline__ void put(Component component, const Quad& values) const {
    if (writes) {
      store(to + numberOf(component) * grid.layout.size + index(), values);
    }
  }

  /// Stretches the slopes along an axis in the updates of the components along the next axis and the one after it.
  template <bool Electric, int Along>
  __device__ __forceinline__ void absorb(Quad& ofNext, Quad& ofLast) const {
    constexpr int kFirst = Electric ? 0 : 3;
    const AbsorberAxis& absorber = grid.absorbers[Along];
    const int slot = absorber.slot(Layout::pick(Along, i, j, k));
    if (slot < 0) {
      return;
    }
    const float* decays = (Electric ? absorber.decayE : absorber.decayH) + slot;
    const Place place = grid.memoryIndex(Along, slot, i, j, k);
    const Place places[2] = {absorber.memory[kFirst + (Along + 1) % 3] + place,
                             absorber.memory[kFirst + (Along + 2) % 3] + place};
    Quad decay;
    Quad memory[2];
    if constexpr (Along == 0) {
      fetch(decay, decays);
    } else {
      decay[0] = decay[1] = decay[2] = decay[3] = __ldg(decays);
    }
    fetch(memory[0], from + places[0]);
    fetch(memory[1], from + places[1]);
#pragma unroll
    for (int c = 0; c < kColumns; ++c) {
      ofNext[c] = stretch(ofNext[c], decay[c], memory[0][c]);
      ofLast[c] = stretch(ofLast[c], decay[c], memory[1][c]);
    }
    if (writes) {
      store(to + places[0], memory[0]);
      store(to + places[1], memory[1]);
    }
  }

  /// Has the cache fetch what the next plane will read.
  __device__ __forceinline__ void foresee() const {
    foreseeAbsorber<0>();
    foreseeAbsorber<1>();
    foreseeAbsorber<2>();
#pragma unroll
    for (int number = 0; number < 6; ++number) {
      prefetch(source(static_cast<Component>(number)) + (number < 2 ? 2 : 1) * grid.layout.plane);
    }
  }

  template <int Along>
  __device__ __forceinline__ void foreseeAbsorber() const {
    const AbsorberAxis& absorber = grid.absorbers[Along];
    const int slot = absorber.slot(Layout::pick(Along, i, j, k + 1));
    if (slot >= 0) {
      const float* first = from + grid.memoryIndex(Along, slot, i, j, k + 1);
#pragma unroll
      for (int component = 0; component < 6; ++component) {
        if (component % 3 != Along) {
          prefetch(first + absorber.memory[component]);
        }
      }
    }
  }

  static __device__ __forceinline__ void prefetch(const float* address) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
  }
};

/// `slopes[a][0]` is along the axis after a, and `slopes[a][1]` along the one before.
template <bool Electric>
__device__ __forceinline__ void absorb(const Plane& plane, Quad (&slopes)[3][2]) {
  plane.absorb<Electric, 0>(slopes[1][1], slopes[2][0]);
  plane.absorb<Electric, 1>(slopes[2][1], slopes[0][0]);
  plane.absorb<Electric, 2>(slopes[0][1], slopes[1][0]);
}

__device__ __forceinline__ void stepH(const Plane& plane, const Quad (&e)[3], const Quad (&above)[2], Quad (&h)[3]) {
  const Place pitch = plane.grid.layout.pitch;
  Quad exBehind;
  Quad ezBehind;
  fetch(exBehind, plane.source(Component::Ex) + pitch);
  fetch(ezBehind, plane.source(Component::Ez) + pitch);
  const float eyRight = __ldg(plane.source(Component::Ey) + kColumns);
  const float ezRight = __ldg(plane.source(Component::Ez) + kColumns);
  Quad slopes[3][2];
#pragma unroll
  for (int c = 0; c < kColumns; ++c) {
    slopes[0][0][c] = ezBehind[c] - e[2][c];
    slopes[0][1][c] = above[1][c] - e[1][c];
    slopes[1][0][c] = above[0][c] - e[0][c];
    slopes[1][1][c] = rightOf(e[2], c, ezRight) - e[2][c];
    slopes[2][0][c] = rightOf(e[1], c, eyRight) - e[1][c];
    slopes[2][1][c] = exBehind[c] - e[0][c];
  }
  absorb<false>(plane, slopes);
#pragma unroll
  for (int axis = 0; axis < 3; ++axis) {
#pragma unroll
    for (int c = 0; c < kColumns; ++c) {
      const float next = nextH(h[axis][c], slopes[axis][0][c] - slopes[axis][1][c], plane.grid.magneticDrive);
      h[axis][c] = plane.i + c < plane.grid.layout.nx ? next : 0;
    }
    plane.put(magnetic(axis), h[axis]);
  }
}

/// The new H of a thread's neighbours.
struct Neighbours {
  Quad hxInFront;
  Quad hzInFront;
  float2 left;  ///< Hy and Hz.
};

__device__ __forceinline__ void stepE(const Plane& plane, const Run* run, const Quad (&h)[3], const Quad (&below)[2],
                                      const Neighbours& next, Quad (&e)[3]) {
  Quad slopes[3][2];
#pragma unroll
  for (int c = 0; c < kColumns; ++c) {
    slopes[0][0][c] = h[2][c] - next.hzInFront[c];
    slopes[0][1][c] = h[1][c] - below[1][c];
    slopes[1][0][c] = h[0][c] - below[0][c];
    slopes[1][1][c] = h[2][c] - leftOf(h[2], c, next.left.y);
    slopes[2][0][c] = h[1][c] - leftOf(h[1], c, next.left.x);
    slopes[2][1][c] = h[0][c] - next.hxInFront[c];
  }
  absorb<true>(plane, slopes);
  Run held = *run;
#pragma unroll
  for (int c = 0; c < kColumns; ++c) {
    if (plane.i + c >= held.end) {
      held = held.end < plane.grid.layout.nx ? *++run : Run{.end = held.end};
    }
#pragma unroll
    for (int axis = 0; axis < 3; ++axis) {
      e[axis][c] =
          nextE(e[axis][c], slopes[axis][0][c] - slopes[axis][1][c], held.medium.keep[axis], held.medium.drive[axis]);
    }
  }
#pragma unroll
  for (int axis = 0; axis < 3; ++axis) {
    plane.put(electric(axis), e[axis]);
  }
}

__global__ void __launch_bounds__(kQuads* kRows, 4)
    stepPlanes(const Grid grid, const float* __restrict__ from, float* __restrict__ to, int depth) {
  // Planes take turns with the two halves, so that one barrier a plane is enough.
  __shared__ float4 sharedHx[2][kRows][kQuads];
  __shared__ float4 sharedHz[2][kRows][kQuads];
  __shared__ float2 sharedLast[2][kRows][kQuads];
  const Layout& layout = grid.layout;
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int first = blockIdx.z * depth;
  const int end = min(first + depth, layout.nz);
  Plane plane{grid,
              from,
              to,
              kColumns * (static_cast<int>(blockIdx.x) * (kQuads - 1) + x - 1),
              static_cast<int>(blockIdx.y) * (kRows - 1) + y - 1,
              max(first - 1, 0)};
  const bool inGrid = layout.contains(plane.i, plane.j) && x + y > 0;

  Quad e[3] = {};
  Quad below[2] = {};
  RowRuns row;
  if (inGrid) {
    fetch(e[0], plane.source(Component::Ex));
    fetch(e[1], plane.source(Component::Ey));
    row = grid.media.row(plane.j, plane.k);
  }
  for (; plane.k < end; ++plane.k) {
    plane.writes = inGrid && x > 0 && y > 0 && plane.k >= first;
    Quad h[3] = {};
    Quad above[2] = {};
    const Run* run = nullptr;
    if (inGrid) {
      fetch(above[0], plane.source(Component::Ex) + layout.plane);
      fetch(above[1], plane.source(Component::Ey) + layout.plane);
      fetch(e[2], plane.source(Component::Ez));
#pragma unroll
      for (int axis = 0; axis < 3; ++axis) {
        fetch(h[axis], plane.source(magnetic(axis)));
      }
      const RowRuns own = row;
      if (plane.k + 1 < end) {
        row = grid.media.row(plane.j, plane.k + 1);
        plane.foresee();
      }
      run = grid.media.find(plane.i, own);
      stepH(plane, e, above, h);
    }
    const int half = plane.k & 1;
    store(&sharedHx[half][y][x], h[0]);
    store(&sharedHz[half][y][x], h[2]);
    sharedLast[half][y][x] = {h[1][kColumns - 1], h[2][kColumns - 1]};
    __syncthreads();
    if (plane.writes) {
      Neighbours next{.left = sharedLast[half][y][x - 1]};
      load(next.hxInFront, &sharedHx[half][y - 1][x]);
      load(next.hzInFront, &sharedHz[half][y - 1][x]);
      stepE(plane, run, h, below, next, e);
    }
#pragma unroll
    for (int cell = 0; cell < 2 * kColumns; ++cell) {
      below[cell / kColumns][cell % kColumns] = h[cell / kColumns][cell % kColumns];
      e[cell / kColumns][cell % kColumns] = above[cell / kColumns][cell % kColumns];
    }
  }
}

class PlaneSweeper final : public Sweeper {
public:
  explicit PlaneSweeper(Executor& executor) : executor_{&executor}, spare_{executor} {
    check(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, 0), "counting multiprocessors");
  }

  void step(const Grid& grid, Buffer<float>& fields) override {
    const auto blocksFor = [](int cells, int each) { return static_cast<unsigned>((cells + each - 1) / each); };
    dim3 blocks{blocksFor(grid.layout.nx, kColumns * (kQuads - 1)), blocksFor(grid.layout.ny, kRows - 1)};
    // A column repeats a plane of the one below it, but a small grid needs short ones to keep the card busy.
    const int depth = std::clamp<int>(1.0 * blocks.x * blocks.y * grid.layout.nz / (4 * multiprocessors_), 2, kDeepest);
    blocks.z = blocksFor(grid.layout.nz, depth);
    spare_.reserve(fields.size());
    stepPlanes<<<blocks, dim3{kQuads, kRows}, 0, streamOf(*executor_)>>>(grid, fields.data(), spare_.data(), depth);
    checkLaunch("fdtd/step_planes");
    fields.swap(spare_);
  }

private:
  Executor* executor_;
  int multiprocessors_ = 0;
  Buffer<float> spare_;
};

}  // namespace

std::unique_ptr<Sweeper> makePlaneSweeper(Executor& executor) {
  return std::make_unique<PlaneSweeper>(executor);
}

}  // namespace fluxarium::fdtd
