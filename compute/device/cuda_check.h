#pragma once

#include <cuda_runtime_api.h>

#include <string_view>

#include "compute/device/executor.h"

namespace fluxarium {

/// Throws DeviceError, naming what we were `doing`, CUDA's error and the likely cure, unless `status` is success.
void check(cudaError_t status, std::string_view doing);

/// Follows every kernel launch. A fault while the kernel runs shows at the next synchronisation instead.
void checkLaunch(std::string_view label);

/// For destructors, which may be unwinding from the very fault that makes their call fail.
void logIfFailed(cudaError_t status, std::string_view doing) noexcept;

inline cudaStream_t streamOf(const Executor& executor) {
  return static_cast<cudaStream_t>(executor.stream());
}

}  // namespace fluxarium
