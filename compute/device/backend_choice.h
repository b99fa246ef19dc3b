#pragma once

#include <optional>

#include "compute/device/executor.h"

namespace fluxarium {

struct BackendChoice {
  std::shared_ptr<Executor> executor;
  std::string note;     ///< Which back end this is, and why.
  std::string warning;  ///< If there is a GPU that could not be used: the cause and its cure.
};

/// The back end that is `wanted`, or with no wish the GPU if it works and else the CPU. Throws DeviceError if CUDA is
/// wanted and cannot be had.
BackendChoice chooseBackend(std::optional<Backend> wanted, int threads = 0);

/// Throws DeviceError, with cause and cure, unless the driver, the card and this build fit together.
void requireUsableCuda();

}  // namespace fluxarium
