#pragma once

#include <span>

#include "compute/device/executor.h"
#include "compute/fdtd/step/tile_plan.h"

namespace fluxarium::fdtd {

/// Up to kHalo steps of a batch, from one copy of the fields into the other.
struct Pass {
  Grid grid;
  FlatArrays from;
  FlatArrays to;
  Batch batch;
  int firstStep = 0;
  int steps = 0;
};

// The tiles and sites are in device memory.
void launchUniformTiles(Executor& executor, const Pass& pass, std::span<const UniformTile> tiles);
void launchGeneralTiles(Executor& executor, const Pass& pass, std::span<const GeneralTile> tiles,
                        const TileSite* sites);

}  // namespace fluxarium::fdtd
