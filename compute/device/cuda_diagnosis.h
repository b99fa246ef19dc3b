#pragma once

#include <cstddef>
#include <string>

namespace fluxarium {

/// What the NVIDIA driver says of itself and of its first device. Versions are in CUDA's form: 12080 is 12.8.
struct CudaFacts {
  int driverVersion = 0;      ///< The newest CUDA that the driver knows; 0 with no driver.
  std::string driverRelease;  ///< Such as "580.65.06"; empty if the kernel module does not say.
  int runtimeVersion = 0;     ///< The CUDA that this program was built with; 0 in a CPU-only build.
  int driverError = 0;        ///< The CUresult of the first driver call that failed, usually cuInit.
  std::string driverErrorText;
  int deviceCount = 0;
  std::string deviceName;
  int computeCapability = 0;  ///< 75 is 7.5.
  std::size_t memoryBytes = 0;
};

struct CudaDiagnosis {
  bool usable = false;
  bool gpuPresent = false;  ///< False where having no CUDA is simply how the machine is, and no fault.
  std::string cause;        ///< A clause with no full stop; empty if usable.
  std::string cure;         ///< Whole sentences, with each command on an indented line of its own; empty if usable.
};

/// Asks the driver directly, so it works in a CPU-only build too. Leaves `runtimeVersion` for the caller to fill in.
CudaFacts probeCuda();

CudaDiagnosis diagnose(const CudaFacts& facts);

/// "12.8" for 12080.
std::string cudaVersionText(int version);

/// "7.5" for 75.
std::string computeCapabilityText(int capability);

}  // namespace fluxarium
