#include <dlfcn.h>

#include <array>
#include <fstream>

#include "compute/device/cuda_diagnosis.h"

namespace fluxarium {
namespace {

// From cuda.h, which a CPU-only build lacks. They are part of the driver's binary interface.
constexpr int kErrorNotFound = 500;
constexpr int kAttributeCapabilityMajor = 75;
constexpr int kAttributeCapabilityMinor = 76;

/// Calls the driver by name, and skips every call after one that failed.
class Driver {
public:
  explicit Driver(void* library) : library_{library} {}

  template <class... Arguments>
  void call(const char* name, Arguments... arguments) {
    if (error_ == 0) {
      auto* const function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library_, name));
      error_ = function == nullptr ? kErrorNotFound : function(arguments...);
    }
  }

  int error() const { return error_; }

private:
  void* library_;
  int error_ = 0;
};

void describeFirstDevice(Driver& driver, CudaFacts& facts) {
  int device = 0;
  int major = 0;
  int minor = 0;
  std::array<char, 256> name{};
  driver.call("cuDeviceGet", &device, 0);
  driver.call("cuDeviceGetName", name.data(), static_cast<int>(name.size()) - 1, device);
  driver.call("cuDeviceGetAttribute", &major, kAttributeCapabilityMajor, device);
  driver.call("cuDeviceGetAttribute", &minor, kAttributeCapabilityMinor, device);
  driver.call("cuDeviceTotalMem_v2", &facts.memoryBytes, device);
  facts.deviceName = name.data();
  facts.computeCapability = 10 * major + minor;
}

std::string errorText(void* library, int error) {
  const char* text = nullptr;
  Driver{library}.call("cuGetErrorString", error, &text);
  return text == nullptr ? "unknown error" : text;
}

}  // namespace

CudaFacts probeCuda() {
  CudaFacts facts;
  // Never closed: an initialised driver has threads of its own, and the runtime goes on to use it.
  void* const library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    return facts;
  }
  std::ifstream{"/sys/module/nvidia/version"} >> facts.driverRelease;

  Driver driver{library};
  driver.call("cuDriverGetVersion", &facts.driverVersion);
  driver.call("cuInit", 0U);
  driver.call("cuDeviceGetCount", &facts.deviceCount);
  if (facts.deviceCount > 0) {
    describeFirstDevice(driver, facts);
  }
  facts.driverError = driver.error();
  if (facts.driverError != 0) {
    facts.driverErrorText = errorText(library, facts.driverError);
  }
  return facts;
}

}  // namespace fluxarium
