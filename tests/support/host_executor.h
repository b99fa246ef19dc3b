#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <limits>
#include <new>

#include "compute/device/executor.h"

namespace fluxarium::test {

/// The CPU, for a test to break as a GPU breaks.
class HostExecutor : public Executor {
public:
  Backend backend() const override { return Backend::Cpu; }
  std::string deviceName() const override { return "Faulty"; }
  std::size_t freeBytes() const override { return freeHostBytes(); }
  void upload(void* device, const void* host, std::size_t bytes) override { move(device, host, bytes); }
  void download(void* host, const void* device, std::size_t bytes) override { move(host, device, bytes); }
  void copy(void* target, const void* source, std::size_t bytes) override { move(target, source, bytes); }
  void zero(void* device, std::size_t bytes) override {
    std::fill_n(static_cast<std::byte*>(device), bytes, std::byte{});
  }
  void synchronize() override {
    if (faulty) {
      throw DeviceError{"an illegal memory access was encountered"};
    }
  }

  std::atomic<bool> faulty{false};
  std::atomic<std::int64_t> allocations{0};
  /// Later ones fail though freeBytes promises room, as when another program has just taken it.
  std::atomic<std::int64_t> mostAllocations{std::numeric_limits<std::int64_t>::max()};

private:
  static constexpr std::align_val_t kAlignment{256};

  void move(void* target, const void* source, std::size_t bytes) {
    synchronize();
    std::copy_n(static_cast<const std::byte*>(source), bytes, static_cast<std::byte*>(target));
  }

  void* allocateRaw(std::size_t bytes) override {
    if (++allocations > mostAllocations) {
      throw DeviceError{"out of memory"};
    }
    return operator new(bytes, kAlignment);
  }
  void releaseRaw(void* memory) noexcept override { operator delete(memory, kAlignment); }
};

}  // namespace fluxarium::test
