#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace fluxarium {

enum class Backend { Cpu, Cuda };

/// "cpu" or "cuda", as on the command line.
std::string_view backendName(Backend backend);

/// A failed CUDA call or launch, or memory that a device would not give.
class DeviceError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Where kernels run and their memory lives. One thread drives an executor at a time, and its work happens in the
/// order given. Any thread may read its name and its memory figures.
class Executor {
public:
  virtual ~Executor() = default;

  virtual Backend backend() const = 0;
  /// The make and model of the processor or the card.
  virtual std::string deviceName() const = 0;
  /// Host threads that kernels are spread over; 1 for a GPU.
  virtual int threads() const { return 1; }
  /// The cudaStream_t that orders the work; null for the CPU.
  virtual void* stream() const { return nullptr; }

  virtual std::size_t freeBytes() const = 0;
  std::size_t usedBytes() const { return usedBytes_; }
  /// The most that was in use at once since forgetPeak.
  std::size_t peakBytes() const { return peakBytes_; }
  void forgetPeak() { peakBytes_ = usedBytes(); }

  /// Uninitialised memory, aligned for any vector type. Prefer Buffer.
  void* allocate(std::size_t bytes);
  void release(void* memory, std::size_t bytes) noexcept;

  /// `host` may be reused as soon as this returns, unless it is reachable memory, which the device reads in its turn.
  virtual void upload(void* device, const void* host, std::size_t bytes) = 0;
  /// Waits for earlier work, and for the copy. `device` is any address that kernels can read.
  virtual void download(void* host, const void* device, std::size_t bytes) = 0;
  virtual void copy(void* target, const void* source, std::size_t bytes) = 0;
  virtual void zero(void* device, std::size_t bytes) = 0;
  /// Waits for all earlier work and throws DeviceError if any of it failed.
  virtual void synchronize() = 0;

private:
  virtual void* allocateRaw(std::size_t bytes) = 0;
  virtual void releaseRaw(void* memory) noexcept = 0;

  std::atomic<std::size_t> usedBytes_{0};
  std::atomic<std::size_t> peakBytes_{0};
};

/// `threads` of 0 leaves the choice to OpenMP.
std::shared_ptr<Executor> makeCpuExecutor(int threads = 0);

/// Runs a kernel on the first CUDA device to prove that it works. Throws DeviceError, with the cause and its likely
/// cure, if it does not or if this build has no CUDA.
std::shared_ptr<Executor> makeCudaExecutor();

/// The CUDA runtime in this build, as 1000 * major + 10 * minor; 0 in a CPU-only build.
int cudaRuntimeVersion();

/// Host memory that this process could still take, within the machine's, its control group's and its own limits.
std::size_t freeHostBytes();

}  // namespace fluxarium
