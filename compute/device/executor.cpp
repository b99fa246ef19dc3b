#include "compute/device/executor.h"

#include <algorithm>

namespace fluxarium {

std::string_view backendName(Backend backend) {
  return backend == Backend::Cuda ? "cuda" : "cpu";
}

void* Executor::allocate(std::size_t bytes) {
  if (bytes == 0) {
    return nullptr;
  }
  void* memory = allocateRaw(bytes);
  peakBytes_ = std::max(peakBytes(), usedBytes_ += bytes);
  return memory;
}

void Executor::release(void* memory, std::size_t bytes) noexcept {
  if (memory != nullptr) {
    releaseRaw(memory);
    usedBytes_ -= bytes;
  }
}

}  // namespace fluxarium
