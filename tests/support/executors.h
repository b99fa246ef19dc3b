#pragma once

#include <gtest/gtest.h>

#include "compute/device/executor.h"

namespace fluxarium::test {

/// A fixture whose tests run on the CPU and, where there is one, on the GPU. Derive from it and name the class in
/// RUN_ON_EACH_EXECUTOR.
class OnEachExecutor : public testing::TestWithParam<Backend> {
protected:
  void SetUp() override {
    try {
      executor_ = GetParam() == Backend::Cuda ? makeCudaExecutor() : makeCpuExecutor();
    } catch (const DeviceError& error) {
      GTEST_SKIP() << error.what();
    }
  }

  Executor& executor() const { return *executor_; }
  const std::shared_ptr<Executor>& sharedExecutor() const { return executor_; }

private:
  std::shared_ptr<Executor> executor_;
};

inline std::string backendSuffix(const testing::TestParamInfo<Backend>& info) {
  return std::string{backendName(info.param)};
}

}  // namespace fluxarium::test

#define RUN_ON_EACH_EXECUTOR(Fixture) \
  INSTANTIATE_TEST_SUITE_P(On, Fixture, testing::Values(Backend::Cpu, Backend::Cuda), test::backendSuffix)
