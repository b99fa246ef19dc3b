#pragma once

#include "compute/device/for_each.h"
#include "compute/device/host_device.h"

namespace fluxarium {

HOST_DEVICE float twice(float value) {
  return 2 * value;
}

/// out += 2 * in, over `count` values laid out in rows of `width`.
struct AddTwice {
  const float* in;
  float* out;
  int count;
  int width;

  HOST_DEVICE void operator()(int i, int j) const {
    const int index = j * width + i;
    if (index < count) {
      out[index] += twice(in[index]);
    }
  }
};

/// Launches a block for each row of `extent` and a thread for each column. Only a build with CUDA defines it.
void launchBlockPerRow(Executor& cuda, const char* label, Extent extent, const AddTwice& kernel);

}  // namespace fluxarium
