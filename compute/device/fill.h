#pragma once

#include "compute/device/host_device.h"

namespace fluxarium {

/// The smallest of kernels: sets values[i] to `value`.
struct Fill {
  float* values;
  float value;

  HOST_DEVICE void operator()(int i, int /*j*/) const { values[i] = value; }
};

}  // namespace fluxarium
