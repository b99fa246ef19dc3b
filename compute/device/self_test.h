#pragma once

#include "compute/device/executor.h"

namespace fluxarium {

// Each of these throws DeviceError, with the likely cure, if a call fails or a result is wrong.

/// An odd size, of which no block or row is a factor.
inline constexpr int kLargeSelfTestSize = 4'194'319;

/// Checks out += 2 * in against the host, for nine values on 3 blocks of 3 threads.
void testSmallKernel(Executor& executor);

/// The same for kLargeSelfTestSize values, launched as the solvers' kernels are.
void testLargeKernel(Executor& executor);

/// Bytes read plus bytes written a second by Executor::copy, which on the CPU is one thread: the median of several
/// copies, each larger than a cache.
double measureCopyBandwidth(Executor& executor);

}  // namespace fluxarium
