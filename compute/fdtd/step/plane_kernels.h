#pragma once

#include "compute/device/executor.h"
#include "compute/fdtd/grid/grid.h"

// Sweeps of a 3-D grid on a GPU, from one copy of the fields into the other.
namespace fluxarium::fdtd {

void launchOneStep(Executor& executor, int multiprocessors, const Grid& grid, const float* from, float* to);
void launchTwoSteps(Executor& executor, const Grid& grid, const float* from, float* to);

}  // namespace fluxarium::fdtd
