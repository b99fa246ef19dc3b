#include "compute/device/cuda_diagnosis.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace fluxarium {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kToolkitCommand =
    "micromamba create -y -p ~/.local/share/fluxarium/cuda12 -c conda-forge 'cuda-nvcc=12.*'";

struct Versions {
  int driver = 13000;
  int runtime = 13000;
  int capability = 86;
};

CudaFacts machineWith(const Versions& versions) {
  return {.driverVersion = versions.driver,
          .runtimeVersion = versions.runtime,
          .deviceCount = 1,
          .deviceName = "Test Card",
          .computeCapability = versions.capability};
}

/// The diagnosis of a machine whose GPU should be reported as present but unusable.
CudaDiagnosis faultOf(const CudaFacts& facts) {
  CudaDiagnosis diagnosis = diagnose(facts);
  EXPECT_FALSE(diagnosis.usable);
  EXPECT_TRUE(diagnosis.gpuPresent);
  return diagnosis;
}

/// The diagnosis of a machine that should be reported as having no GPU.
CudaDiagnosis absenceOf(const CudaFacts& facts) {
  CudaDiagnosis diagnosis = diagnose(facts);
  EXPECT_FALSE(diagnosis.usable);
  EXPECT_FALSE(diagnosis.gpuPresent);
  return diagnosis;
}

TEST(CudaDiagnosis, EveryToolkitWorksDownToItsOldestDriverAndCard) {
  for (const Versions& versions : {Versions{.driver = 13000, .runtime = 13010, .capability = 75},
                                   Versions{.driver = 12000, .runtime = 12090, .capability = 50},
                                   Versions{.driver = 13000, .runtime = 12090, .capability = 61}}) {
    const CudaDiagnosis diagnosis = diagnose(machineWith(versions));
    EXPECT_TRUE(diagnosis.usable) << diagnosis.cause;
    EXPECT_TRUE(diagnosis.gpuPresent);
    EXPECT_EQ(diagnosis.cause + diagnosis.cure, "");
  }
}

TEST(CudaDiagnosis, NoDriverIsNoFaultInEitherBuild) {
  for (const int runtime : {0, 13000}) {
    const CudaDiagnosis diagnosis = absenceOf({.runtimeVersion = runtime});
    EXPECT_THAT(diagnosis.cause, HasSubstr("no NVIDIA driver"));
    EXPECT_THAT(diagnosis.cure, AllOf(HasSubstr("sudo apt install"), HasSubstr("nvidia-driver")));
  }
}

TEST(CudaDiagnosis, TheToolkitsStubIsNotTakenForADriver) {
  EXPECT_THAT(absenceOf({.driverError = 34}).cause, HasSubstr("stub"));
}

TEST(CudaDiagnosis, ADriverWithNoDeviceIsNoFault) {
  for (const int error : {0, 100}) {
    const CudaDiagnosis diagnosis = absenceOf({.driverVersion = 13000, .driverError = error});
    EXPECT_THAT(diagnosis.cause, HasSubstr("finds no GPU"));
    EXPECT_THAT(diagnosis.cure, HasSubstr("CUDA_VISIBLE_DEVICES"));
  }
}

TEST(CudaDiagnosis, ADriverThatDoesNotStartIsQuotedWithTheCureForItsError) {
  const CudaDiagnosis stuck = faultOf({.driverVersion = 13000, .driverError = 999, .driverErrorText = "who knows"});
  EXPECT_THAT(stuck.cause, HasSubstr("who knows (error 999)"));
  EXPECT_THAT(stuck.cure, HasSubstr("modprobe nvidia-uvm"));
  EXPECT_THAT(faultOf({.driverVersion = 13000, .driverError = 803}).cure, HasSubstr("sudo reboot"));
}

TEST(CudaDiagnosis, ACpuOnlyBuildBesideAGpuGetsTheToolkitCommand) {
  const CudaDiagnosis diagnosis = faultOf(machineWith({.runtime = 0}));
  EXPECT_THAT(diagnosis.cause, AllOf(HasSubstr("no CUDA"), HasSubstr("Test Card")));
  EXPECT_THAT(diagnosis.cure, HasSubstr(kToolkitCommand));
}

TEST(CudaDiagnosis, Cuda13IsTooNewForADriverBefore580) {
  CudaFacts facts = machineWith({.driver = 12090});
  facts.driverRelease = "575.57.08";
  const CudaDiagnosis diagnosis = faultOf(facts);
  EXPECT_THAT(diagnosis.cause, AllOf(HasSubstr("CUDA 13.0"), HasSubstr("575.57.08, for CUDA 12.9"), HasSubstr("580")));
  EXPECT_THAT(diagnosis.cure, HasSubstr(kToolkitCommand));
}

TEST(CudaDiagnosis, Cuda13IsTooNewForACardBeforeTuring) {
  const CudaDiagnosis diagnosis = faultOf(machineWith({.capability = 70}));
  EXPECT_THAT(diagnosis.cause, AllOf(HasSubstr("compute capability 7.0"), HasSubstr("7.5")));
  EXPECT_THAT(diagnosis.cure, HasSubstr(kToolkitCommand));
}

TEST(CudaDiagnosis, ADriverTooOldForAnyToolkitIsToBeUpdatedWhateverTheBuild) {
  for (const int runtime : {0, 12090, 13000}) {
    const CudaDiagnosis diagnosis = faultOf(machineWith({.driver = 11080, .runtime = runtime}));
    EXPECT_THAT(diagnosis.cause, HasSubstr("525"));
    EXPECT_THAT(diagnosis.cure, AllOf(HasSubstr("nvidia-driver"), Not(HasSubstr("cuda-nvcc"))));
  }
}

TEST(CudaDiagnosis, ACardTooOldForAnyToolkitIsSentToTheProcessor) {
  const CudaDiagnosis diagnosis = faultOf(machineWith({.driver = 11040, .capability = 35}));
  EXPECT_THAT(diagnosis.cause, HasSubstr("compute capability 3.5"));
  EXPECT_THAT(diagnosis.cure, HasSubstr("--backend cpu"));
}

TEST(CudaProbe, DescribesTheFirstDevice) {
  const CudaFacts facts = probeCuda();
  EXPECT_EQ(facts.runtimeVersion, 0);
  if (facts.deviceCount == 0) {
    GTEST_SKIP() << diagnose(facts).cause;
  }
  EXPECT_EQ(facts.driverError, 0) << facts.driverErrorText;
  EXPECT_GT(facts.driverVersion, 0);
  EXPECT_NE(facts.deviceName, "");
  EXPECT_GE(facts.computeCapability, 30);
  EXPECT_GT(facts.memoryBytes, std::size_t{1} << 28U);
}

}  // namespace
}  // namespace fluxarium
