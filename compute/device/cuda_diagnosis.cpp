#include "compute/device/cuda_diagnosis.h"

#include <fmt/format.h>

#include <string_view>
#include <utility>

namespace fluxarium {
namespace {

/// What a major release of the toolkit asks of the machine. scripts/lib/cuda.sh holds the same limits.
struct Toolkit {
  int version;
  int oldestDriverRelease;
  int oldestCapability;
};
constexpr Toolkit kCuda12{.version = 12000, .oldestDriverRelease = 525, .oldestCapability = 50};
constexpr Toolkit kCuda13{.version = 13000, .oldestDriverRelease = 580, .oldestCapability = 75};

constexpr int kErrorStubLibrary = 34;
constexpr int kErrorNoDevice = 100;
constexpr int kErrorDriverMismatch = 803;
constexpr int kErrorCompatibilityUnsupported = 804;

constexpr std::string_view kInstallDriver =
    "on Debian, with the contrib, non-free and non-free-firmware components enabled:\n"
    "  sudo apt install linux-headers-amd64 nvidia-driver libcuda1 nvidia-smi\n"
    "Then restart the machine.";

constexpr std::string_view kInstallToolkit =
    "Install a CUDA compiler that fits, and build again (conda or mamba can stand in for micromamba):\n"
    "  micromamba create -y -p ~/.local/share/fluxarium/cuda12 -c conda-forge 'cuda-nvcc=12.*'\n"
    "  scripts/build";

CudaDiagnosis noGpu(std::string cause, std::string cure) {
  return {.cause = std::move(cause), .cure = std::move(cure)};
}

CudaDiagnosis unusableGpu(std::string cause, std::string_view cure) {
  return {.gpuPresent = true, .cause = std::move(cause), .cure = std::string{cure}};
}

std::string describeDriver(const CudaFacts& facts) {
  const std::string release = facts.driverRelease.empty() ? "" : facts.driverRelease + ", ";
  return fmt::format("the NVIDIA driver ({}for CUDA {})", release, cudaVersionText(facts.driverVersion));
}

std::string describeCard(const CudaFacts& facts) {
  return fmt::format("the {} (compute capability {})", facts.deviceName,
                     computeCapabilityText(facts.computeCapability));
}

CudaDiagnosis diagnoseDriverError(const CudaFacts& facts) {
  std::string cause =
      fmt::format("the NVIDIA driver does not start: {} (error {})", facts.driverErrorText, facts.driverError);
  if (facts.driverError == kErrorDriverMismatch || facts.driverError == kErrorCompatibilityUnsupported) {
    return unusableGpu(std::move(cause),
                       "The driver's library and its kernel module differ, as they do after an update. Restart:\n"
                       "  sudo reboot");
  }
  return unusableGpu(std::move(cause),
                     "Reload the driver's memory module, which a suspend can leave stuck, or else restart:\n"
                     "  sudo modprobe -r nvidia-uvm; sudo modprobe nvidia-uvm");
}

CudaDiagnosis diagnoseVersions(const CudaFacts& facts) {
  if (facts.computeCapability < kCuda12.oldestCapability) {
    return unusableGpu(fmt::format("{} is too old for CUDA 12, which needs {}", describeCard(facts),
                                   computeCapabilityText(kCuda12.oldestCapability)),
                       "No supported toolkit builds for this card. Use the processor:\n  fluxarium --backend cpu");
  }
  if (facts.driverVersion < kCuda12.version) {
    return unusableGpu(fmt::format("{} is too old for CUDA 12, which needs release {} or later", describeDriver(facts),
                                   kCuda12.oldestDriverRelease),
                       fmt::format("Update the driver; {}", kInstallDriver));
  }
  if (facts.runtimeVersion == 0) {
    return unusableGpu(fmt::format("this build has no CUDA, so it cannot use the {}", facts.deviceName),
                       kInstallToolkit);
  }
  const std::string built = fmt::format("this build's CUDA {}", cudaVersionText(facts.runtimeVersion));
  if (facts.runtimeVersion >= kCuda13.version && facts.computeCapability < kCuda13.oldestCapability) {
    return unusableGpu(fmt::format("{} is too new for {}: it needs {} or more", built, describeCard(facts),
                                   computeCapabilityText(kCuda13.oldestCapability)),
                       kInstallToolkit);
  }
  // Within a major release, a newer runtime works with an older driver.
  if (facts.runtimeVersion / 1000 > facts.driverVersion / 1000) {
    const std::string needed = facts.runtimeVersion / 1000 == kCuda13.version / 1000
                                   ? fmt::format(": it needs release {} or later", kCuda13.oldestDriverRelease)
                                   : "";
    return unusableGpu(fmt::format("{} is too new for {}{}", built, describeDriver(facts), needed), kInstallToolkit);
  }
  return {.usable = true, .gpuPresent = true};
}

}  // namespace

CudaDiagnosis diagnose(const CudaFacts& facts) {
  if (facts.driverError == kErrorStubLibrary) {
    return noGpu("the libcuda.so.1 that was found is the toolkit's stub, not a driver",
                 "Take the toolkit's stubs folder out of the library path:\n  env -u LD_LIBRARY_PATH fluxarium doctor");
  }
  if (facts.driverVersion == 0 && facts.driverError == 0) {
    return noGpu("no NVIDIA driver is installed",
                 fmt::format("If this machine has an NVIDIA card, install its driver; {}", kInstallDriver));
  }
  if (facts.driverError != 0 && facts.driverError != kErrorNoDevice) {
    return diagnoseDriverError(facts);
  }
  if (facts.deviceCount == 0) {
    return noGpu("the NVIDIA driver finds no GPU",
                 "If there is one, see that CUDA_VISIBLE_DEVICES does not hide it and that the driver lists it:\n"
                 "  nvidia-smi");
  }
  return diagnoseVersions(facts);
}

std::string cudaVersionText(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string computeCapabilityText(int capability) {
  return fmt::format("{}.{}", capability / 10, capability % 10);
}

}  // namespace fluxarium
