#include "compute/device/cuda_check.h"

#include <fmt/core.h>

#include <cstdio>

namespace fluxarium {
namespace {

std::string_view cureFor(cudaError_t status) {
  switch (status) {
    case cudaErrorMemoryAllocation:
      return " Use a coarser scene, or close other programs that use the GPU.";
    case cudaErrorNoKernelImageForDevice:
      return " This build has no code for the card: run scripts/build on this machine.";
    case cudaErrorUnsupportedPtxVersion:
      return " The toolkit is newer than the driver: run scripts/build on this machine, or update the driver.";
    case cudaErrorDevicesUnavailable:
      return " Another program holds the card in exclusive mode.";
    case cudaErrorIllegalAddress:
    case cudaErrorLaunchTimeout:
    case cudaErrorAssert:
    case cudaErrorLaunchFailure:
      return " CUDA stays unusable until Fluxarium is restarted; save the scene first.";
    default:
      return "";
  }
}

}  // namespace

void check(cudaError_t status, std::string_view doing) {
  if (status == cudaSuccess) {
    return;
  }
  static_cast<void>(cudaGetLastError());  // Or the next launch would be blamed for this failure.
  throw DeviceError(fmt::format("CUDA failed while {}: {} ({}).{}", doing, cudaGetErrorString(status),
                                cudaGetErrorName(status), cureFor(status)));
}

void checkLaunch(std::string_view label) {
  if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess) {
    check(status, fmt::format("launching {}", label));
  }
}

void logIfFailed(cudaError_t status, std::string_view doing) noexcept {
  // A process that is exiting, as Xlib makes it when its display goes, has nothing left to free.
  if (status != cudaSuccess && status != cudaErrorCudartUnloading) {
    static_cast<void>(cudaGetLastError());
    std::fprintf(stderr, "fluxarium: CUDA failed while %.*s: %s\n", static_cast<int>(doing.size()), doing.data(),
                 cudaGetErrorString(status));
  }
}

}  // namespace fluxarium
