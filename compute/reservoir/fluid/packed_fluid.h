#pragma once

#include <vector>

#include "compute/reservoir/case/tables.h"
#include "compute/reservoir/fluid/properties.h"

namespace fluxarium::reservoir {

/// The arrays behind a FluidView, on the host.
struct PackedFluid {
  Phases phases;
  std::vector<PackedPvt> pvtRegions;
  std::vector<PackedSaturation> saturationRegions;
  std::vector<Swelling> rockRegions;
  std::vector<Segment> segments;
  std::vector<Strip> strips;
  std::vector<Patch> patches;

  FluidView view() const {
    return {phases,        pvtRegions.data(), saturationRegions.data(), rockRegions.data(), segments.data(),
            strips.data(), patches.data()};
  }
};

/// Throws InputError, naming the table and its region, if one cannot be interpolated.
PackedFluid pack(const FluidTables& tables);

}  // namespace fluxarium::reservoir
