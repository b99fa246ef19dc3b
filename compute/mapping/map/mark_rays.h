#pragma once

#include "compute/device/executor.h"
#include "compute/device/has_cuda.h"
#include "compute/mapping/map/marks.h"

namespace fluxarium::mapping {

/// Walks eight rays at a time.
void markRaysOnCpu(const Executor& executor, const MarkRays& rays);
/// In CUDA builds only.
void markRaysOnCuda(Executor& executor, const MarkRays& rays);

/// Casts every pixel's ray, and marks the voxels that it crosses.
inline void markRays(Executor& executor, const MarkRays& rays) {
  if (executor.backend() == Backend::Cpu) {
    markRaysOnCpu(executor, rays);
  } else if constexpr (kHasCuda) {
    markRaysOnCuda(executor, rays);
  }
}

}  // namespace fluxarium::mapping
