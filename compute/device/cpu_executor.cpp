#include <fmt/core.h>
#include <omp.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <new>

#include "compute/device/executor.h"

namespace fluxarium {
namespace {

constexpr std::align_val_t kCacheLine{64};

/// By default a thread that waits in libgomp spins for milliseconds. If the one it waits for shares its core with the
/// drawing or with another program, that makes a run a hundred times slower. libgomp reads its settings once, in a
/// constructor; it is linked statically so that this one comes first.
__attribute__((constructor(101))) void shortenSpinning() {
  if (std::getenv("OMP_WAIT_POLICY") == nullptr) {
    setenv("GOMP_SPINCOUNT", "2000", /*replace=*/0);
  }
}

class CpuExecutor final : public Executor {
public:
  explicit CpuExecutor(int threads) : threads_{threads > 0 ? threads : omp_get_max_threads()} {}

  Backend backend() const override { return Backend::Cpu; }
  int threads() const override { return threads_; }
  std::size_t freeBytes() const override { return freeHostBytes(); }

  std::string deviceName() const override {
    std::ifstream info{"/proc/cpuinfo"};
    for (std::string line; std::getline(info, line);) {
      const std::size_t colon = line.find(": ");
      if (line.starts_with("model name") && colon != std::string::npos) {
        return line.substr(colon + 2);
      }
    }
    return "unknown processor";
  }

  void upload(void* device, const void* host, std::size_t bytes) override { std::memcpy(device, host, bytes); }
  void download(void* host, const void* device, std::size_t bytes) override { std::memcpy(host, device, bytes); }
  void copy(void* target, const void* source, std::size_t bytes) override { std::memcpy(target, source, bytes); }
  void zero(void* device, std::size_t bytes) override { std::memset(device, 0, bytes); }
  void synchronize() override {}

private:
  void* allocateRaw(std::size_t bytes) override {
    void* memory = operator new(bytes, kCacheLine, std::nothrow);
    if (memory == nullptr) {
      throw DeviceError(fmt::format("out of memory while asking for {} bytes; use a coarser scene", bytes));
    }
    return memory;
  }
  void releaseRaw(void* memory) noexcept override { operator delete(memory, kCacheLine); }

  int threads_;
};

}  // namespace

std::shared_ptr<Executor> makeCpuExecutor(int threads) {
  return std::make_shared<CpuExecutor>(threads);
}

}  // namespace fluxarium
