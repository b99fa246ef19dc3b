#include "compute/device/add_twice.h"
#include "compute/device/for_each.cuh"

namespace fluxarium {
namespace {

__global__ void blockPerRowKernel(AddTwice kernel) {
  kernel(static_cast<int>(threadIdx.x), static_cast<int>(blockIdx.x));
}

}  // namespace

void launchBlockPerRow(Executor& cuda, const char* label, Extent extent, const AddTwice& kernel) {
  blockPerRowKernel<<<extent.height, extent.width, 0, streamOf(cuda)>>>(kernel);
  checkLaunch(label);
}

template void launchOnCuda(Executor&, const char*, Extent, const AddTwice&);

}  // namespace fluxarium
