#pragma once

namespace fluxarium::api {

enum class Device {
  Auto,  ///< The GPU, if it works and would be the faster.
  Cuda,
  Cpu,
};

}  // namespace fluxarium::api
