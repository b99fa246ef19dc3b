#pragma once

#include <cstddef>

#include "compute/device/host_device.h"

namespace fluxarium::fdtd {

/// One term of a weighted sum.
struct Term {
  int index = 0;
  float weight = 0;
};

/// Turns signals, by channel and step, into Batch::kicks.
struct MixKicks {
  const int* firstTerm;
  const Term* terms;
  const float* signals;
  float* kicks;
  int stride;

  HOST_DEVICE void operator()(int step, int site) const {
    float sum = 0;
    for (int term = firstTerm[site]; term < firstTerm[site + 1]; ++term) {
      sum += terms[term].weight * signals[static_cast<std::size_t>(terms[term].index) * stride + step];
    }
    kicks[static_cast<std::size_t>(site) * stride + step] = sum;
  }
};

}  // namespace fluxarium::fdtd
