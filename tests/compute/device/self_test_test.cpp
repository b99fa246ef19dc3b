#include "compute/device/self_test.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>

#include "tests/support/executors.h"
#include "tests/support/host_executor.h"

namespace fluxarium {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class SelfTest : public test::OnEachExecutor {};
RUN_ON_EACH_EXECUTOR(SelfTest);

TEST_P(SelfTest, KernelsMatchTheHost) {
  EXPECT_NO_THROW(testSmallKernel(executor()));
  EXPECT_NO_THROW(testLargeKernel(executor()));
  EXPECT_EQ(executor().usedBytes(), 0U);
}

TEST_P(SelfTest, CopyBandwidthIsMeasuredAndItsMemoryGivenBack) {
  const double bytesPerSecond = measureCopyBandwidth(executor());
  EXPECT_TRUE(std::isfinite(bytesPerSecond));
  EXPECT_GT(bytesPerSecond, 0);
  EXPECT_EQ(executor().usedBytes(), 0U);
}

enum class Fault { ReadsZeros, SpoilsLastValue, SkipsCopies };

class FaultyExecutor final : public test::HostExecutor {
public:
  explicit FaultyExecutor(Fault fault) : fault_{fault} {}

  std::size_t freeBytes() const override { return 4096; }

  void download(void* host, const void* device, std::size_t bytes) override {
    std::memcpy(host, device, bytes);
    if (fault_ == Fault::ReadsZeros) {
      std::memset(host, 0, bytes);
    } else if (fault_ == Fault::SpoilsLastValue) {
      static_cast<float*>(host)[bytes / sizeof(float) - 1] = NAN;
    }
  }

  void copy(void* target, const void* source, std::size_t bytes) override {
    if (fault_ != Fault::SkipsCopies) {
      std::memcpy(target, source, bytes);
    }
  }

private:
  Fault fault_;
};

TEST(SelfTestOfAFaultyDevice, AResultOfZerosFailsWithTheValueAndACure) {
  FaultyExecutor executor{Fault::ReadsZeros};
  EXPECT_THAT([&] { testSmallKernel(executor); },
              ThrowsMessage<DeviceError>(AllOf(HasSubstr("left 0 at index 0, not 2"), HasSubstr("memtest"))));
}

TEST(SelfTestOfAFaultyDevice, AWritePastTheEndFails) {
  FaultyExecutor executor{Fault::SpoilsLastValue};
  EXPECT_THAT([&] { testLargeKernel(executor); }, ThrowsMessage<DeviceError>(HasSubstr("left nan")));
}

TEST(SelfTestOfAFaultyDevice, ACopyThatDidNotHappenHasNoBandwidth) {
  FaultyExecutor executor{Fault::SkipsCopies};
  EXPECT_THAT([&] { measureCopyBandwidth(executor); }, ThrowsMessage<DeviceError>(HasSubstr("a copy of 1024 bytes")));
}

}  // namespace
}  // namespace fluxarium
