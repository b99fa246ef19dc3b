#pragma once

#include <cstddef>

#include "compute/device/host_device.h"

namespace fluxarium::fdtd {

/// One term of a weighted sum.
struct Term {
  int index = 0;
  float weight = 0;
};

/// Makes weighted sums of rows that hold a value for each step: kicks of signals, and probes' values of readings.
struct MixRows {
  const int* firstTerm;
  const Term* terms;
  const float* from;
  float* to;
  int steps;

  HOST_DEVICE void operator()(int item) const {
    const int row = item / steps;
    float sum = 0;
    for (int term = firstTerm[row]; term < firstTerm[row + 1]; ++term) {
      sum += terms[term].weight * from[static_cast<std::size_t>(terms[term].index) * steps + item % steps];
    }
    to[item] = sum;
  }
};

}  // namespace fluxarium::fdtd
