#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace fluxarium::test {

/// The folder of reference data, which is not part of the project. Tests run in the project's root.
inline std::filesystem::path referenceFolder() {
  const char* named = std::getenv("FLUXARIUM_REFERENCE_DATA");
  return named != nullptr ? named : "../shared/reference";
}

/// A fixture whose tests are skipped without that folder, except in CI, where they fail.
class WithReferenceData : public testing::Test {
protected:
  void SetUp() override {
    if (!std::filesystem::is_directory(referenceFolder())) {
      ASSERT_EQ(std::getenv("CI"), nullptr) << "no reference data at " << referenceFolder();
      GTEST_SKIP() << "no reference data at " << referenceFolder() << "; set FLUXARIUM_REFERENCE_DATA";
    }
  }
};

}  // namespace fluxarium::test
