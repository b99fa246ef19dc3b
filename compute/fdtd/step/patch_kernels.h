#pragma once

#include "compute/fdtd/step/plain_kernels.h"

// Kernels over the cells of a list of stints.
namespace fluxarium::fdtd {

/// As many cells along x as fill a sector of a GPU's memory.
inline constexpr int kStintCells = 8;

/// Some of those cells.
struct Stint {
  int i = 0;           ///< Of the first.
  int row = 0;         ///< k ny + j
  unsigned cells = 0;  ///< A bit for each.

  HOST_DEVICE bool has(int cell) const { return (cells >> cell & 1U) != 0; }
};

template <bool Electric>
struct UpdateStints {
  UpdateCells<Electric> update;
  const Stint* stints;

  HOST_DEVICE void operator()(int item) const {
    const Stint stint = stints[item / kStintCells];
    if (stint.has(item % kStintCells)) {
      update(stint.i + item % kStintCells, stint.row);
    }
  }
};

/// Copies all that a 3-D grid holds of each cell. Either end is laid out as the fields are, or is packed: there, a
/// stint has kStintCells places for each of its values in turn, from its own start on.
struct CopyStints {
  enum class Packed { Neither, From, To };

  Grid grid;
  const Stint* stints;
  const Place* starts;
  const float* from;
  float* to;
  Packed packed;

  /// Calls `visit` with the place of each component of a cell, and of its absorbers' memory.
  template <class Visit>
  static HOST_DEVICE void forEachValue(const Grid& grid, int i, int row, const Visit& visit) {
    const int j = row % grid.layout.ny;
    const int k = row / grid.layout.ny;
    for (int number = 0; number < 6; ++number) {
      visit(number * grid.layout.size + grid.layout.index(i, j, k));
    }
    for (int axis = 0; axis < 3; ++axis) {
      const AbsorberAxis& absorber = grid.absorbers[axis];
      const int slot = absorber.slot(Layout::pick(axis, i, j, k));
      for (int number = 0; number < 6; ++number) {
        if (slot >= 0 && number % 3 != axis) {
          visit(absorber.memory[number] + grid.memoryIndex(axis, slot, i, j, k));
        }
      }
    }
  }

  HOST_DEVICE void operator()(int item) const {
    const Stint stint = stints[item / kStintCells];
    const int cell = item % kStintCells;
    if (!stint.has(cell)) {
      return;
    }
    Place next = packed == Packed::Neither ? 0 : starts[item / kStintCells] + cell;
    forEachValue(grid, stint.i + cell, stint.row, [&](Place place) {
      to[packed == Packed::To ? next : place] = from[packed == Packed::From ? next : place];
      next += kStintCells;
    });
  }
};

}  // namespace fluxarium::fdtd
