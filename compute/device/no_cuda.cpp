// Takes the place of cuda_executor.cpp in a CPU-only build.

#include "compute/device/backend_choice.h"

namespace fluxarium {

int cudaRuntimeVersion() {
  return 0;
}

std::shared_ptr<Executor> makeCudaExecutor() {
  requireUsableCuda();
  throw DeviceError("this build has no CUDA back end");
}

}  // namespace fluxarium
