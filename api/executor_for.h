#pragma once

#include <fluxarium/device.h>

#include "compute/device/backend_choice.h"

namespace fluxarium::api {

inline std::shared_ptr<Executor> executorFor(Device device, int threads = 0) {
  const Backend named = device == Device::Cuda ? Backend::Cuda : Backend::Cpu;
  return chooseBackend(device == Device::Auto ? std::nullopt : std::optional{named}, threads).executor;
}

}  // namespace fluxarium::api
