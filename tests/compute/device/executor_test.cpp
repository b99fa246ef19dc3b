#include <gmock/gmock.h>

#include "compute/device/backend_choice.h"
#include "compute/device/buffer.h"
#include "compute/device/fill.h"
#include "compute/device/for_each.h"
#include "tests/support/executors.h"

namespace fluxarium {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

using Executors = test::OnEachExecutor;
RUN_ON_EACH_EXECUTOR(Executors);

TEST_P(Executors, ABufferStartsAsZerosAndKeepsWhatItIsGiven) {
  Buffer<int> buffer{executor(), 1001};
  EXPECT_THAT(buffer.download(), Each(0));
  buffer.assign(std::vector{3, 1, 4});
  EXPECT_THAT(buffer.download(), ElementsAre(3, 1, 4));
}

TEST_P(Executors, MemoryInUseFollowsTheBuffers) {
  {
    Buffer<double> first{executor(), 100};
    const Buffer<double> second = std::move(first);
    EXPECT_EQ(executor().usedBytes(), 800U);
  }
  EXPECT_EQ(executor().usedBytes(), 0U);
}

TEST_P(Executors, ThePeakOfMemoryOutlastsItsBuffersUntilItIsForgotten) {
  const Buffer<float> kept{executor(), 10};
  EXPECT_EQ(Buffer<double>(executor(), 100).bytes(), 800U);
  EXPECT_EQ(executor().peakBytes(), 840U);
  executor().forgetPeak();
  EXPECT_EQ(executor().peakBytes(), 40U);
}

TEST_P(Executors, AKernelReachesEveryIndexAndNoFurther) {
  Buffer<float> values{executor(), 70'002};
  forEachCell(executor(), "test/fill", {70'001}, Fill{values.data(), 2.5F});
  std::vector<float> result = values.download();
  EXPECT_EQ(result.back(), 0.0F);
  result.pop_back();
  EXPECT_THAT(result, Each(2.5F));
}

TEST_P(Executors, AnImpossibleAllocationThrowsAndLeavesTheExecutorUsable) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "the sanitizers abort on an allocation of this size";
#endif
  EXPECT_THROW(Buffer<float>(executor(), std::size_t{1} << 50), DeviceError);
  Buffer<float> values{executor(), 1};
  forEachCell(executor(), "test/fill", {1}, Fill{values.data(), 1.0F});
  EXPECT_THAT(values.download(), ElementsAre(1.0F));
}

TEST(BackendChoice, SaysWhichItTookAndWhy) {
  const BackendChoice asked = chooseBackend(Backend::Cpu, 3);
  EXPECT_EQ(asked.executor->threads(), 3);
  EXPECT_EQ(asked.note, "Using the CPU, 3 threads: asked for by --backend.");

  const BackendChoice automatic = chooseBackend(std::nullopt);
  EXPECT_THAT(automatic.note, HasSubstr(automatic.executor->backend() == Backend::Cuda ? "CUDA on" : "the CPU"));
}

}  // namespace
}  // namespace fluxarium
