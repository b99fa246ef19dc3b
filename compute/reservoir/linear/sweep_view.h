#pragma once

#include "compute/device/executor.h"
#include "compute/device/host_device.h"

namespace fluxarium::reservoir {

/// A slice has 2^laneBits rows, whose like entries are adjacent.
constexpr int laneBitsOn(Backend backend) {
  return backend == Backend::Cuda ? 5 : 0;
}

/// The rows in a slice, for the processor that runs this kernel.
#ifdef __CUDA_ARCH__
inline constexpr int kLanes = 1 << laneBitsOn(Backend::Cuda);
#else
inline constexpr int kLanes = 1 << laneBitsOn(Backend::Cpu);
#endif

/// A CPU waits for each scattered store that misses its cache, unless it has asked for the line this many rows before.
inline constexpr int kRowsAhead = 2;

/// Does nothing on a GPU.
HOST_DEVICE void expectStore([[maybe_unused]] const void* place) {
#ifndef __CUDA_ARCH__
  __builtin_prefetch(place, 1);
#endif
}

/// The slots from `first` up to `end`, kLanes apart.
struct alignas(8) Slots {
  int first = 0;
  int end = 0;
};

/// Where a matrix has entries, with its rows in the order of a sweep. Slot i is the diagonal of row i.
struct SweepView {
  const Slots* lower = nullptr;  ///< Of each row: its ties to the rows before it.
  const Slots* upper = nullptr;
  const int* columns = nullptr;  ///< Of each slot.
};

/// What a summing kernel adds each item to.
struct Sums {
  static constexpr int kCount = 4;
  double at[kCount] = {};
};

}  // namespace fluxarium::reservoir
