#pragma once

#include "compute/device/executor.h"
#include "compute/device/flush_denormals.h"
#include "compute/device/has_cuda.h"

namespace fluxarium {

struct Extent {
  int width = 0;
  int height = 1;
  double workPerCell = 1;  ///< Roughly, in updates of one value.
};

/// Work that one thread does in about a millisecond is not worth waking others for, least of all while they draw.
inline constexpr double kLeastWorkForThreads = 5e5;

/// Defined in for_each.cuh. A .cu file instantiates it once for each kernel.
template <class Kernel>
void launchOnCuda(Executor& executor, const char* label, Extent extent, const Kernel& kernel);

/// Calls `kernel(i, j)` for every cell of `extent`, in no particular order. `label` names the work in errors.
template <class Kernel>
void forEachCell(Executor& executor, const char* label, Extent extent, const Kernel& kernel) {
  if (extent.width <= 0 || extent.height <= 0) {
    return;
  }
  if constexpr (kHasCuda) {
    if (executor.backend() == Backend::Cuda) {
      launchOnCuda(executor, label, extent, kernel);
      return;
    }
  }
  const bool threaded = extent.workPerCell * extent.width * extent.height >= kLeastWorkForThreads;
#pragma omp parallel num_threads(executor.threads()) if (threaded)
  {
    const FlushDenormals flush;
    const Kernel local = kernel;  // Stores through its pointers cannot alias a local copy.
#pragma omp for schedule(static) nowait
    for (int j = 0; j < extent.height; ++j) {
      for (int i = 0; i < extent.width; ++i) {
        local(i, j);
      }
    }
  }
}

}  // namespace fluxarium
