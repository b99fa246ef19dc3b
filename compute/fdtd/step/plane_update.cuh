#pragma once

#include "compute/fdtd/grid/physics.h"
#include "compute/fdtd/step/quad.cuh"

// What the 3-D sweeps share: the update of a quad of cells, given its neighbours and its absorbers' memory.
namespace fluxarium::fdtd {

/// A quad in a grid, by its first cell.
struct Spot {
  const Grid& grid;
  int i;
  int j;
  int k;

  __device__ __forceinline__ Place place(Component component) const {
    return numberOf(component) * grid.layout.size + grid.layout.index(i, j, k);
  }
  __device__ __forceinline__ Spot above() const { return {grid, i, j, k + 1}; }
  __device__ __forceinline__ Spot below() const { return {grid, i, j, k - 1}; }
};

/// A field's x and z in the next row along y, and its y and z in the next cell along x. For E those lie towards the
/// larger indices, and for H towards the smaller.
struct Neighbours {
  Quad x;
  Quad z;
  float2 beside;
};

/// Where the threads of a block leave a field for their neighbours.
struct Exchange {
  static constexpr int kBytesEach = 2 * sizeof(float4) + sizeof(float2);

  float4* x;
  float4* z;
  float2* beside;

  /// `memory` has kBytesEach for each of `threads`.
  __device__ __forceinline__ Exchange(float4* memory, int threads)
      : x{memory}, z{memory + threads}, beside{reinterpret_cast<float2*>(memory + 2 * threads)} {}

  template <bool Electric>
  __device__ __forceinline__ void give(int thread, const Quad (&field)[3]) const {
    constexpr int kEdge = Electric ? 0 : kColumns - 1;
    store(x + thread, field[0]);
    store(z + thread, field[2]);
    beside[thread] = {field[1][kEdge], field[2][kEdge]};
  }

  __device__ __forceinline__ Neighbours take(int inNextRow, int inNextQuad) const {
    Neighbours next{.beside = beside[inNextQuad]};
    load(next.x, x + inNextRow);
    load(next.z, z + inNextRow);
    return next;
  }
};

__device__ __forceinline__ Neighbours fetchNeighbours(const Spot& spot, const float* from) {
  Neighbours next{.beside = {__ldg(from + spot.place(Component::Ey) + kColumns),
                             __ldg(from + spot.place(Component::Ez) + kColumns)}};
  fetch(next.x, from + spot.place(Component::Ex) + spot.grid.layout.pitch);
  fetch(next.z, from + spot.place(Component::Ez) + spot.grid.layout.pitch);
  return next;
}

/// Stretches the slopes along an axis in the updates of the components along the next axis and the one after it.
/// `memory` reads and writes the running convolutions, by place and by a number under twelve.
template <bool Electric, int Along, class Memory>
__device__ __forceinline__ void absorbAlong(const Spot& spot, const Memory& memory, Quad& ofNext, Quad& ofLast) {
  constexpr int kFirst = Electric ? 0 : 3;
  constexpr int kNumber = 2 * (kFirst + Along);
  const AbsorberAxis& absorber = spot.grid.absorbers[Along];
  const int slot = absorber.slot(Layout::pick(Along, spot.i, spot.j, spot.k));
  if (slot < 0) {
    return;
  }
  const float* decays = (Electric ? absorber.decayE : absorber.decayH) + slot;
  const Place place = spot.grid.memoryIndex(Along, slot, spot.i, spot.j, spot.k);
  const Place places[2] = {absorber.memory[kFirst + (Along + 1) % 3] + place,
                           absorber.memory[kFirst + (Along + 2) % 3] + place};
  Quad decay;
  Quad sums[2];
  if constexpr (Along == 0) {
    fetch(decay, decays);
  } else {
    decay[0] = decay[1] = decay[2] = decay[3] = __ldg(decays);
  }
  memory.read(sums[0], places[0], kNumber);
  memory.read(sums[1], places[1], kNumber + 1);
#pragma unroll
  for (int c = 0; c < kColumns; ++c) {
    ofNext[c] = stretch(ofNext[c], decay[c], sums[0][c]);
    ofLast[c] = stretch(ofLast[c], decay[c], sums[1][c]);
  }
  memory.write(sums[0], places[0], kNumber);
  memory.write(sums[1], places[1], kNumber + 1);
}

/// `slopes[a][0]` is along the axis after a, and `slopes[a][1]` along the one before.
template <bool Electric, class Memory>
__device__ __forceinline__ void absorb(const Spot& spot, const Memory& memory, Quad (&slopes)[3][2]) {
  absorbAlong<Electric, 0>(spot, memory, slopes[1][1], slopes[2][0]);
  absorbAlong<Electric, 1>(spot, memory, slopes[2][1], slopes[0][0]);
  absorbAlong<Electric, 2>(spot, memory, slopes[0][1], slopes[1][0]);
}

/// Of `above`, only x and y are read.
template <class Memory>
__device__ __forceinline__ void stepH(const Spot& spot, const Memory& memory, const Quad (&e)[3],
                                      const Quad (&above)[3], const Neighbours& next, Quad (&h)[3]) {
  Quad slopes[3][2];
#pragma unroll
  for (int c = 0; c < kColumns; ++c) {
    slopes[0][0][c] = next.z[c] - e[2][c];
    slopes[0][1][c] = above[1][c] - e[1][c];
    slopes[1][0][c] = above[0][c] - e[0][c];
    slopes[1][1][c] = rightOf(e[2], c, next.beside.y) - e[2][c];
    slopes[2][0][c] = rightOf(e[1], c, next.beside.x) - e[1][c];
    slopes[2][1][c] = next.x[c] - e[0][c];
  }
  absorb<false>(spot, memory, slopes);
#pragma unroll
  for (int axis = 0; axis < 3; ++axis) {
#pragma unroll
    for (int c = 0; c < kColumns; ++c) {
      const float value = nextH(h[axis][c], slopes[axis][0][c] - slopes[axis][1][c], spot.grid.magneticDrive);
      h[axis][c] = spot.i + c < spot.grid.layout.nx ? value : 0;
    }
  }
}

/// Of `below`, only x and y are read. `run` holds the quad's first cell.
template <class Memory>
__device__ __forceinline__ void stepE(const Spot& spot, const Memory& memory, const Run* run, const Quad (&h)[3],
                                      const Quad (&below)[3], const Neighbours& next, Quad (&e)[3]) {
  Quad slopes[3][2];
#pragma unroll
  for (int c = 0; c < kColumns; ++c) {
    slopes[0][0][c] = h[2][c] - next.z[c];
    slopes[0][1][c] = h[1][c] - below[1][c];
    slopes[1][0][c] = h[0][c] - below[0][c];
    slopes[1][1][c] = h[2][c] - leftOf(h[2], c, next.beside.y);
    slopes[2][0][c] = h[1][c] - leftOf(h[1], c, next.beside.x);
    slopes[2][1][c] = h[0][c] - next.x[c];
  }
  absorb<true>(spot, memory, slopes);
  Run held = *run;
#pragma unroll
  for (int c = 0; c < kColumns; ++c) {
    if (spot.i + c >= held.end) {
      held = held.end < spot.grid.layout.nx ? *++run : Run{.end = held.end};
    }
#pragma unroll
    for (int axis = 0; axis < 3; ++axis) {
      e[axis][c] =
          nextE(e[axis][c], slopes[axis][0][c] - slopes[axis][1][c], held.medium.keep[axis], held.medium.drive[axis]);
    }
  }
}

template <bool Electric>
__device__ __forceinline__ void put(const Spot& spot, const Quad (&field)[3], float* to) {
#pragma unroll
  for (int axis = 0; axis < 3; ++axis) {
    store(to + spot.place(Electric ? electric(axis) : magnetic(axis)), field[axis]);
  }
}

__device__ __forceinline__ void assign(Quad (&to)[3], const Quad (&from)[3]) {
#pragma unroll
  for (int cell = 0; cell < 3 * kColumns; ++cell) {
    to[cell / kColumns][cell % kColumns] = from[cell / kColumns][cell % kColumns];
  }
}

inline unsigned blocksFor(int cells, int each) {
  return static_cast<unsigned>((cells + each - 1) / each);
}

}  // namespace fluxarium::fdtd
