#pragma once

#include <cstddef>

#include "compute/device/host_device.h"

namespace fluxarium::fdtd {

/// The tuned paths take this many steps in one pass over memory, and so need this many cells round what they write.
inline constexpr int kHalo = 8;
/// The side of the square that a CUDA block holds in registers, and of the part of it that the block writes back.
inline constexpr int kTileSide = 64;
inline constexpr int kTileCore = kTileSide - 2 * kHalo;

/// Where cell (i, j) lies in an array. The cells are ringed by zeros, kHalo deep and filled up to whole tiles, so no
/// kernel checks bounds; the first zeros past the cells are the metal walls on `max`.
struct Layout {
  int nx = 0;
  int ny = 0;

  HOST_DEVICE int tilesX() const { return (nx + kTileCore - 1) / kTileCore; }
  HOST_DEVICE int tilesY() const { return (ny + kTileCore - 1) / kTileCore; }
  HOST_DEVICE std::size_t pitch() const {
    return static_cast<std::size_t>(tilesX()) * kTileCore + std::size_t{2} * kHalo;
  }
  HOST_DEVICE std::size_t size() const {
    return pitch() * (static_cast<std::size_t>(tilesY()) * kTileCore + std::size_t{2} * kHalo);
  }
  HOST_DEVICE std::size_t index(int i, int j) const {
    return static_cast<std::size_t>(j + kHalo) * pitch() + static_cast<std::size_t>(i + kHalo);
  }
  HOST_DEVICE bool contains(int i, int j) const { return i >= 0 && i < nx && j >= 0 && j < ny; }
};

/// The absorbers at both ends of one axis. Their cells are numbered as slots, those of the low end first.
struct AbsorberAxis {
  int cells = 0;
  int thickness = 0;
  const float* decayE = nullptr;  ///< By slot, at the Ez node.
  const float* decayH = nullptr;  ///< By slot, half a cell further on.

  HOST_DEVICE int slots() const { return 2 * thickness; }
  /// Negative outside the absorbers.
  HOST_DEVICE int slot(int index) const {
    if (index < thickness) {
      return index;
    }
    return index >= cells - thickness && index < cells ? index - (cells - slots()) : -1;
  }
};

/// What the Ez update needs of the material at a node. All zeros is metal.
struct Medium {
  float keep = 0;   ///< The share of Ez that outlasts a step.
  float drive = 0;  ///< V/m gained for each A/m of circulation.
  float refractiveIndex = 0;

  bool operator==(const Medium&) const = default;
};

/// Nodes of one row, from the end of the run before up to `end`, that share a medium.
struct alignas(16) Run {
  int end = 0;
  Medium medium;
};

/// The media of the whole grid as runs along its rows, which costs next to no memory and no bandwidth.
struct MediumMap {
  const int* firstRun = nullptr;  ///< By row, with one more to end the last.
  const Run* runs = nullptr;

  /// The run that holds cell (i, j).
  HOST_DEVICE const Run* find(int i, int j) const {
    int low = firstRun[j];
    int high = firstRun[j + 1] - 1;
    while (low < high) {
      const int middle = low + (high - low) / 2;
      if (runs[middle].end > i) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return runs + low;
  }
};

/// What stays the same from step to step.
struct Grid {
  Layout layout;
  AbsorberAxis absorberX;
  AbsorberAxis absorberY;
  MediumMap media;
  float magneticDrive = 0;  ///< dt / (mu0 dx)

  HOST_DEVICE std::size_t indexInX(int slot, int j) const {
    return static_cast<std::size_t>(j) * absorberX.slots() + slot;
  }
  HOST_DEVICE std::size_t indexInY(int i, int slot) const { return static_cast<std::size_t>(slot) * layout.nx + i; }
};

/// What changes. Ez(i, j) lies on node (i, j), Hx half a cell above it and Hy half a cell to its right; H is half a
/// step behind Ez.
struct FieldArrays {
  float* ez = nullptr;
  float* hx = nullptr;
  float* hy = nullptr;
  /// The absorbers' running convolutions, in the updates of Ez and of H, by Grid::indexInX and Grid::indexInY.
  float* memoryXe = nullptr;
  float* memoryXh = nullptr;
  float* memoryYe = nullptr;
  float* memoryYh = nullptr;
};

}  // namespace fluxarium::fdtd
