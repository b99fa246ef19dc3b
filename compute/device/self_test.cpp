#include "compute/device/self_test.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <vector>

#include "compute/device/add_twice.h"
#include "compute/device/buffer.h"
#include "compute/device/fill.h"

namespace fluxarium {
namespace {

[[noreturn]] void throwWrongResult(const Executor& executor, std::string_view what) {
  const char* const cure = executor.backend() == Backend::Cuda
                               ? "Undo any overclocking, restart the machine, and look for faults with `nvidia-smi -q`."
                               : "Undo any overclocking, and test the machine's memory with memtest86+.";
  throw DeviceError(fmt::format("{}. {}", what, cure));
}

using Launch = void (*)(Executor&, const char*, Extent, const AddTwice&);

void testAddTwice(Executor& executor, int count, int width, Launch launch) {
  // A spare row shows a write past the end. Small whole numbers make every sum exact, and no input is zero.
  std::vector<float> in(count + width);
  std::vector<float> out(in.size());
  for (std::size_t i = 0; i < in.size(); ++i) {
    in[i] = static_cast<float>(1 + i % 1021);
    out[i] = static_cast<float>(i % 4093);
  }
  Buffer<float> deviceIn{executor};
  Buffer<float> deviceOut{executor};
  deviceIn.assign(in);
  deviceOut.assign(out);

  launch(executor, "self_test/add_twice", {.width = width, .height = (count + width - 1) / width},
         {.in = deviceIn.data(), .out = deviceOut.data(), .count = count, .width = width});

  const std::vector<float> result = deviceOut.download();
  for (int i = 0; i < count + width; ++i) {
    const float expected = i < count ? out[i] + 2 * in[i] : out[i];
    if (result[i] != expected) {
      throwWrongResult(executor, fmt::format("out += 2 * in over {} values left {} at index {}, not {}", count,
                                             result[i], i, expected));
    }
  }
}

}  // namespace

void testSmallKernel(Executor& executor) {
  Launch launch = forEachCell<AddTwice>;
  if constexpr (kHasCuda) {
    if (executor.backend() == Backend::Cuda) {
      launch = launchBlockPerRow;
    }
  }
  testAddTwice(executor, 9, 3, launch);
}

void testLargeKernel(Executor& executor) {
  testAddTwice(executor, kLargeSelfTestSize, 1000, forEachCell<AddTwice>);
}

double measureCopyBandwidth(Executor& executor) {
  constexpr std::size_t kMostBytes = std::size_t{256} << 20U;
  constexpr float kMark = 1.25F;
  const std::size_t count = std::clamp(executor.freeBytes() / 4, sizeof(float), kMostBytes) / sizeof(float);
  Buffer<float> source{executor, count};
  Buffer<float> target{executor, count};
  forEachCell(executor, "self_test/fill", {.width = static_cast<int>(count)}, Fill{source.data(), kMark});
  executor.synchronize();

  // A GPU's copy is so short that waiting for it would be a fair part of the time.
  const int copiesPerSample = executor.backend() == Backend::Cuda ? 8 : 1;
  std::array<double, 7> seconds{};
  for (double& sample : seconds) {
    const auto start = std::chrono::steady_clock::now();
    for (int copy = 0; copy < copiesPerSample; ++copy) {
      executor.copy(target.data(), source.data(), source.bytes());
    }
    executor.synchronize();
    sample = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / copiesPerSample;
  }

  float last = 0;
  executor.download(&last, target.data() + count - 1, sizeof last);
  if (last != kMark) {
    throwWrongResult(executor, fmt::format("a copy of {} bytes ended in {}, not {}", source.bytes(), last, kMark));
  }
  std::sort(seconds.begin(), seconds.end());
  return 2 * static_cast<double>(source.bytes()) / seconds[seconds.size() / 2];
}

}  // namespace fluxarium
