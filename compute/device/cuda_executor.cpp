#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "compute/device/backend_choice.h"
#include "compute/device/buffer.h"
#include "compute/device/cuda_check.h"
#include "compute/device/fill.h"
#include "compute/device/for_each.h"
#include "compute/device/reachable_memory.h"

namespace fluxarium {
namespace {

/// Asked once, since that takes milliseconds and every snapshot makes a side executor.
const std::string& nameOfCard() {
  static const std::string kName = [] {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0), "reading the card's properties");
    return std::string{properties.name};
  }();
  return kName;
}

class CudaExecutor final : public Executor {
public:
  CudaExecutor() : name_{nameOfCard()} {
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "creating a stream");
  }
  ~CudaExecutor() override { logIfFailed(cudaStreamDestroy(stream_), "destroying a stream"); }

  Backend backend() const override { return Backend::Cuda; }
  std::string deviceName() const override { return name_; }
  void* stream() const override { return stream_; }

  std::size_t freeBytes() const override {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "asking how much memory is free");
    return free;
  }

  // A copy from pageable memory has been staged by the time the call returns.
  void upload(void* device, const void* host, std::size_t bytes) override {
    check(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, stream_), "copying to the GPU");
  }
  void download(void* host, const void* device, std::size_t bytes) override {
    check(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDefault, stream_), "copying from the GPU");
    synchronize();
  }
  void copy(void* target, const void* source, std::size_t bytes) override {
    check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToDevice, stream_), "copying on the GPU");
  }
  void zero(void* device, std::size_t bytes) override {
    check(cudaMemsetAsync(device, 0, bytes, stream_), "clearing GPU memory");
  }
  void synchronize() override { check(cudaStreamSynchronize(stream_), "running kernels"); }

private:
  void* allocateRaw(std::size_t bytes) override {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), fmt::format("allocating {} bytes", bytes));
    return memory;
  }
  void releaseRaw(void* memory) noexcept override {
    logIfFailed(cudaStreamSynchronize(stream_), "running kernels");
    logIfFailed(cudaFree(memory), "freeing GPU memory");
  }

  std::string name_;
  cudaStream_t stream_ = nullptr;
};

constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// The system clears each page when it is first touched, on one core at a few GB/s.
void touchPages(volatile char* memory, std::size_t bytes) {
  constexpr std::size_t kPage = 4096;
  const std::size_t hands = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 4U);
  const auto touch = [=](std::size_t hand) {
    for (std::size_t first = hand * kHugePage; first < bytes; first += hands * kHugePage) {
      for (std::size_t page = first; page < first + kHugePage; page += kPage) {
        memory[page] = 0;
      }
    }
  };
  std::vector<std::jthread> helpers;
  for (std::size_t hand = 1; hand < hands; ++hand) {
    helpers.emplace_back(touch, hand);
  }
  touch(0);
}

/// While the driver pins memory, every other thread's CUDA calls wait. Most of that time would go into mapping and
/// clearing small pages, so this does that beforehand. Null where kernels could not use the host's own address.
std::shared_ptr<std::byte> pinOwnPages(std::size_t bytes) {
  int sharesAddresses = 0;
  check(cudaDeviceGetAttribute(&sharesAddresses, cudaDevAttrCanUseHostPointerForRegisteredMem, 0),
        "reading the card's properties");
  const std::size_t whole = (bytes + kHugePage - 1) / kHugePage * kHugePage;
  std::unique_ptr<void, void (*)(void*)> pages{sharesAddresses != 0 ? std::aligned_alloc(kHugePage, whole) : nullptr,
                                               std::free};
  if (!pages) {
    return nullptr;
  }
  madvise(pages.get(), whole, MADV_HUGEPAGE);
  touchPages(static_cast<volatile char*>(pages.get()), whole);
  if (cudaHostRegister(pages.get(), whole, cudaHostRegisterMapped) != cudaSuccess) {
    static_cast<void>(cudaGetLastError());
    return nullptr;
  }
  return {static_cast<std::byte*>(pages.release()), [](std::byte* pinned) {
            logIfFailed(cudaHostUnregister(pinned), "freeing pinned memory");
            std::free(pinned);
          }};
}

}  // namespace

int cudaRuntimeVersion() {
  return CUDART_VERSION;
}

std::shared_ptr<std::byte> allocatePinned(std::size_t bytes) {
  if (std::shared_ptr<std::byte> own = bytes >= kHugePage ? pinOwnPages(bytes) : nullptr) {
    return own;
  }
  void* memory = nullptr;
  check(cudaHostAlloc(&memory, bytes, cudaHostAllocMapped), fmt::format("pinning {} bytes of host memory", bytes));
  return {static_cast<std::byte*>(memory),
          [](std::byte* pinned) { logIfFailed(cudaFreeHost(pinned), "freeing pinned memory"); }};
}

std::shared_ptr<Executor> makeCudaSideExecutor() {
  return std::make_shared<CudaExecutor>();
}

std::shared_ptr<Executor> makeCudaExecutor() {
  requireUsableCuda();
  auto executor = std::make_shared<CudaExecutor>();
  Buffer<float> proof{*executor, 1};
  forEachCell(*executor, "a first kernel", {.width = 1}, Fill{proof.data(), 1.0F});
  if (proof.download().front() != 1.0F) {
    throw DeviceError("a CUDA kernel was launched but left no result. Reinstall the NVIDIA driver and reboot.");
  }
  return executor;
}

}  // namespace fluxarium
