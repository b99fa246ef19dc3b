#pragma once

#include "compute/device/buffer.h"
#include "compute/reservoir/fluid/packed_fluid.h"

namespace fluxarium::reservoir {

/// Owns a deck's tables, in an executor's memory and on the host. The executor must outlive it.
class FluidStore {
public:
  /// Throws InputError, naming the table and its region, if one cannot be interpolated.
  FluidStore(Executor& executor, const FluidTables& tables);

  /// For kernels.
  const FluidView& view() const { return view_; }
  const FluidView& hostView() const { return hostView_; }

private:
  PackedFluid host_;
  Buffer<PackedPvt> pvtRegions_;
  Buffer<PackedSaturation> saturationRegions_;
  Buffer<Swelling> rockRegions_;
  Buffer<Segment> segments_;
  Buffer<Strip> strips_;
  Buffer<Patch> patches_;
  FluidView view_;
  FluidView hostView_;
};

}  // namespace fluxarium::reservoir
