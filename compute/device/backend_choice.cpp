#include "compute/device/backend_choice.h"

#include <fmt/core.h>

#include "compute/device/cuda_diagnosis.h"

namespace fluxarium {
namespace {

CudaDiagnosis diagnoseThisMachine() {
  CudaFacts facts = probeCuda();
  facts.runtimeVersion = cudaRuntimeVersion();
  return diagnose(facts);
}

BackendChoice choiceOf(std::shared_ptr<Executor> executor, std::string_view reason) {
  const int threads = executor->threads();
  std::string note = executor->backend() == Backend::Cuda
                         ? fmt::format("Using CUDA on {}: {}.", executor->deviceName(), reason)
                         : fmt::format("Using the CPU, {} thread{}: {}.", threads, threads == 1 ? "" : "s", reason);
  return {.executor = std::move(executor), .note = std::move(note)};
}

}  // namespace

BackendChoice chooseBackend(std::optional<Backend> wanted, int threads) {
  if (wanted) {
    return choiceOf(*wanted == Backend::Cuda ? makeCudaExecutor() : makeCpuExecutor(threads), "asked for by --backend");
  }
  if (const CudaDiagnosis diagnosis = diagnoseThisMachine(); !diagnosis.gpuPresent) {
    return choiceOf(makeCpuExecutor(threads), diagnosis.cause);
  }
  try {
    return choiceOf(makeCudaExecutor(), "it passed a test kernel");
  } catch (const DeviceError& error) {
    BackendChoice choice = choiceOf(makeCpuExecutor(threads), "the GPU cannot be used");
    choice.warning = error.what();
    return choice;
  }
}

void requireUsableCuda() {
  if (const CudaDiagnosis diagnosis = diagnoseThisMachine(); !diagnosis.usable) {
    throw DeviceError(fmt::format("CUDA cannot be used: {}. {}", diagnosis.cause, diagnosis.cure));
  }
}

}  // namespace fluxarium
