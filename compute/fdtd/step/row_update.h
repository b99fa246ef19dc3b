#pragma once

#include "compute/fdtd/grid/physics.h"

namespace fluxarium::fdtd {

/// The arrays of one row of a TM grid, each from its cell 0; the absorber's are null where it has none.
struct Row {
  float* ez = nullptr;
  float* hx = nullptr;
  float* hy = nullptr;
  float* memoryXe = nullptr;
  float* memoryXh = nullptr;
  float* memoryYe = nullptr;
  float* memoryYh = nullptr;
};

/// Takes row `j` through a whole step, in place and in vector loops. `ezAbove` is Ez of row j + 1 before that step, and
/// `hxBelow` is Hx of row j - 1 after it.
void updateRow(const Grid& grid, int j, const Row& row, const float* ezAbove, const float* hxBelow);

void updateRowMeanSquare(float* meanSquare, const float* ez, int count, float weight);

}  // namespace fluxarium::fdtd
