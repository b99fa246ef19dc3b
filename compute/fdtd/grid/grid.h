#pragma once

#include <cstdint>

#include "compute/fdtd/grid/component.h"

namespace fluxarium::fdtd {

/// The tuned flat paths take this many steps in one pass over memory, and so need this many cells round what they
/// write.
inline constexpr int kHalo = 8;
/// The side of the square that a CUDA block holds in registers, and of the part of it that the block writes back.
inline constexpr int kTileSide = 64;
inline constexpr int kTileCore = kTileSide - 2 * kHalo;

/// An index into the one array that holds all of a run's fields.
using Place = std::int64_t;

/// Where the stored cell (i, j, k) of each component lies. The cells are ringed by zeros, so no kernel checks bounds;
/// the first zeros past the cells are the metal walls on `max`. On a flat grid the ring is kHalo deep, and fills whole
/// tiles.
struct Layout {
  Polarization polarization = Polarization::TM;
  int nx = 0;
  int ny = 0;
  int nz = 1;
  Place pitch = 0;
  Place plane = 0;
  Place first = 0;
  Place size = 0;  ///< Of one component.

  HOST_DEVICE int dimensions() const { return dimensionsOf(polarization); }
  HOST_DEVICE int arrays() const { return polarization == Polarization::Full ? 6 : 3; }
  HOST_DEVICE int tilesX() const { return (nx + kTileCore - 1) / kTileCore; }
  HOST_DEVICE int tilesY() const { return (ny + kTileCore - 1) / kTileCore; }
  HOST_DEVICE int count(int axis) const { return pick(axis, nx, ny, nz); }
  HOST_DEVICE Place stride(int axis) const { return pick<Place>(axis, 1, pitch, plane); }
  HOST_DEVICE Place index(int i, int j, int k = 0) const { return first + k * plane + j * pitch + i; }
  /// A flat grid's arrays are its components along z, x and y.
  HOST_DEVICE int arrayOf(Component component) const {
    return polarization == Polarization::Full ? numberOf(component) : (axisOf(component) + 1) % 3;
  }
  HOST_DEVICE Place start(Component component) const { return arrayOf(component) * size; }
  HOST_DEVICE Place place(Component component, int i, int j, int k) const { return start(component) + index(i, j, k); }
  HOST_DEVICE bool contains(int i, int j, int k = 0) const {
    return i >= 0 && i < nx && j >= 0 && j < ny && k >= 0 && k < nz;
  }

  template <class T>
  static HOST_DEVICE T pick(int axis, T x, T y, T z) {
    if (axis == 0) {
      return x;
    }
    return axis == 1 ? y : z;
  }
};

/// The absorbers at both ends of one axis. Their cells are numbered as slots, those of the low end first. Along x in
/// 3-D the slots run on to multiples of four cells, and the further ones absorb nothing.
struct AbsorberAxis {
  int lowEnd = 0;
  int highStart = 0;
  int highEnd = 0;
  const float* decayE = nullptr;  ///< By slot, at the node.
  const float* decayH = nullptr;  ///< By slot, half a cell further on.
  Place memory[6] = {};           ///< By component: where the running convolutions in its update start.

  HOST_DEVICE int slots() const { return highEnd - highStart + lowEnd; }
  /// Negative outside the absorbers.
  HOST_DEVICE int slot(int index) const {
    if (index < lowEnd) {
      return index;
    }
    return index >= highStart && index < highEnd ? index - highStart + lowEnd : -1;
  }
};

/// What the update of a cell's E needs of the material, by axis. All zeros is metal.
struct Medium {
  float keep[3] = {};   ///< The share of E that outlasts a step.
  float drive[3] = {};  ///< V/m gained for each A/m of circulation.
  /// At the node: how a slanted interface lets circulation round each of the other two axes drive E along the other.
  float coupling[3] = {};

  bool operator==(const Medium&) const = default;

  HOST_DEVICE bool isCoupled() const { return coupling[0] != 0 || coupling[1] != 0 || coupling[2] != 0; }
};

/// Cells of one row, from the end of the run before up to `end`, that share a medium.
struct alignas(16) Run {
  int end = 0;
  Medium medium;

  bool operator==(const Run&) const = default;
};

/// Indices of runs. Rows that are alike may share them.
struct alignas(8) RowRuns {
  int first = 0;
  int last = 0;
};

/// The media of the whole grid as runs along its rows, which costs next to no memory and no bandwidth.
struct MediumMap {
  const RowRuns* rows = nullptr;
  const Run* runs = nullptr;
  int rowsInPlane = 0;

  HOST_DEVICE RowRuns row(int j, int k) const { return rows[static_cast<Place>(k) * rowsInPlane + j]; }

  HOST_DEVICE const Run* find(int i, RowRuns within) const {
    while (within.first < within.last) {
      const int middle = within.first + (within.last - within.first) / 2;
      if (runs[middle].end > i) {
        within.last = middle;
      } else {
        within.first = middle + 1;
      }
    }
    return runs + within.first;
  }

  /// The run that holds a cell.
  HOST_DEVICE const Run* find(int i, int j, int k = 0) const { return find(i, row(j, k)); }
};

/// What stays the same from step to step.
struct Grid {
  Layout layout;
  AbsorberAxis absorbers[3];
  int memoryPitch = 0;  ///< Between the rows of the memory of the absorbers along y and z.
  MediumMap media;
  float magneticDrive = 0;  ///< dt / (mu0 dx)
  float vacuumDrive = 0;    ///< dt / (eps0 dx)
  Place values = 0;         ///< In the array of fields: the components, and then the absorbers' memory.

  /// Of a cell in an absorber's memory, which is laid out as the grid would be with only the slots along `axis`.
  HOST_DEVICE Place memoryIndex(int axis, int slot, int i, int j, int k) const {
    const Place slots = absorbers[axis].slots();
    if (axis == 0) {
      return (static_cast<Place>(k) * layout.ny + j) * slots + slot;
    }
    return (axis == 1 ? k * slots + slot : static_cast<Place>(slot) * layout.ny + j) * memoryPitch + i;
  }

  /// Relative, at high frequencies; zero in metal.
  HOST_DEVICE float permittivity(const Medium& medium, int axis) const {
    return medium.drive[axis] == 0 ? 0 : vacuumDrive * (1 + medium.keep[axis]) / (2 * medium.drive[axis]);
  }
};

/// The fields of a flat grid, by the axis of each component: for TM these are Ez, Hx and Hy.
struct FlatArrays {
  float* z = nullptr;
  float* x = nullptr;
  float* y = nullptr;
  /// The absorbers' memory, in the updates of E and of H.
  float* memoryXe = nullptr;
  float* memoryXh = nullptr;
  float* memoryYe = nullptr;
  float* memoryYh = nullptr;
};

}  // namespace fluxarium::fdtd
