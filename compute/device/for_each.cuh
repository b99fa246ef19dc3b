#pragma once

#include <algorithm>

#include "compute/device/cuda_check.h"
#include "compute/device/for_each.h"

namespace fluxarium {

template <class Kernel>
__global__ void forEachCellKernel(Extent extent, Kernel kernel) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < extent.width) {
    for (int j = blockIdx.y * blockDim.y + threadIdx.y; j < extent.height; j += gridDim.y * blockDim.y) {
      kernel(i, j);
    }
  }
}

template <class Kernel>
void launchOnCuda(Executor& executor, const char* label, Extent extent, const Kernel& kernel) {
  constexpr unsigned kMostBlocksInY = 65535;
  const dim3 block = extent.height == 1 ? dim3{256, 1} : dim3{64, 4};
  const dim3 grid{(extent.width + block.x - 1) / block.x,
                  std::min((extent.height + block.y - 1) / block.y, kMostBlocksInY)};
  forEachCellKernel<<<grid, block, 0, streamOf(executor)>>>(extent, kernel);
  checkLaunch(label);
}

}  // namespace fluxarium
