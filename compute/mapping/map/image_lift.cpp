#include "compute/mapping/map/image_lift.h"

#include <omp.h>

#include <algorithm>
#include <cstring>

#include "compute/device/reachable_memory.h"

namespace fluxarium::mapping {
namespace {

/// One core reads an image that is not in its cache several times slower than the bus takes it.
void copyOnThreads(std::byte* to, const std::byte* from, std::size_t bytes) {
  constexpr std::size_t kPiece = 32 << 10;
  constexpr int kMostThreads = 4;
  [[maybe_unused]] const int threads = std::clamp(omp_get_max_threads() / 2, 1, kMostThreads);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (std::size_t first = 0; first < bytes; first += kPiece) {
    std::memcpy(to + first, from + first, std::min(kPiece, bytes - first));
  }
}

}  // namespace

ImageLift::ImageLift(Executor& executor, std::size_t bytes) : executor_{&executor}, device_{executor} {
  if (executor.backend() != Backend::Cpu) {
    reserve(bytes);
  }
}

void ImageLift::reserve(std::size_t bytes) {
  if (bytes > device_.size()) {
    pinned_ = allocateReachable(executor_->backend(), bytes);
    device_.reset(bytes);
  }
}

const void* ImageLift::stage(const void* pixels, std::size_t bytes) {
  unsent_ = 0;
  if (executor_->backend() == Backend::Cpu || bytes == 0) {
    return pixels;
  }
  reserve(bytes);
  copyOnThreads(pinned_.get(), static_cast<const std::byte*>(pixels), bytes);
  unsent_ = bytes;
  return device_.data();
}

void ImageLift::send() {
  if (const std::size_t bytes = std::exchange(unsent_, 0); bytes > 0) {
    executor_->upload(device_.data(), pinned_.get(), bytes);
  }
}

}  // namespace fluxarium::mapping
