#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <string>
#include <vector>

#include "tests/support/files.h"

namespace fluxarium::test {

struct Outcome {
  int status = 0;  ///< 128 + N after signal N.
  std::string out;
  std::string err;
};

/// Runs the `fluxarium` that lies beside the test program, in a folder of its own and with no display.
class Program : public testing::Test {
protected:
  /// `arguments` go through the shell, after the commands in `before`.
  pid_t start(const std::string& arguments, const std::string& before = {}) const;
  Outcome finish(pid_t process) const;
  Outcome run(const std::string& arguments, const std::string& before = {}) const {
    return finish(start(arguments, before));
  }

  /// If the file never comes, the test fails by its time limit.
  void awaitFile(const std::string& file) const;
  std::vector<std::string> lines(const std::string& file) const;
  /// The files in the folder, sorted.
  std::vector<std::string> files() const;

  TemporaryFolder folder;

private:
  TemporaryFolder streams_;
};

}  // namespace fluxarium::test
