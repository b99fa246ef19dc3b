#include "compute/mapping/map/lift.h"

#include <omp.h>

#include <algorithm>
#include <cstring>

#include "compute/device/reachable_memory.h"

namespace fluxarium::mapping {
namespace {

/// One core reads an image that is not in its cache several times slower than the bus takes it.
void copyOnThreads(std::byte* to, const std::byte* from, std::size_t bytes) {
  constexpr std::size_t kPiece = 32 << 10;
  constexpr int kMostThreads = 8;
  [[maybe_unused]] const int threads = std::clamp(omp_get_max_threads() / 2, 1, kMostThreads);
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (bytes > 8 * kPiece)
  for (std::size_t first = 0; first < bytes; first += kPiece) {
    std::memcpy(to + first, from + first, std::min(kPiece, bytes - first));
  }
}

}  // namespace

Lift::Lift(Executor& executor, std::size_t bytes, Reads reads)
    : executor_{&executor}, reads_{reads}, device_{executor} {
  if (executor.backend() != Backend::Cpu) {
    reserve(bytes);
  }
}

void Lift::reserve(std::size_t bytes) {
  if (bytes > room_) {
    const std::size_t ample = std::max(bytes, 2 * room_);
    pinned_ = allocateReachable(executor_->backend(), ample);
    device_.reset(reads_ == Reads::Often ? ample : 0);
    room_ = ample;
  }
}

void* Lift::send(const void* data, std::size_t bytes) {
  if (executor_->backend() == Backend::Cpu || bytes == 0) {
    return nullptr;
  }
  reserve(bytes);
  copyOnThreads(pinned_.get(), static_cast<const std::byte*>(data), bytes);
  if (reads_ == Reads::Once) {
    return pinned_.get();
  }
  executor_->upload(device_.data(), pinned_.get(), bytes);
  return device_.data();
}

}  // namespace fluxarium::mapping
