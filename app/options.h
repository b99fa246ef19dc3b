#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compute/device/executor.h"
#include "compute/run/goal.h"
#include "render/canvas.h"

namespace fluxarium {

enum class Verb { Window, Run, Sweep, Scenes, Doctor, Validate, Bench };

/// The command line, checked, with quantities in SI units.
struct Options {
  Verb verb = Verb::Window;
  std::string input;               ///< A scene; for validate and bench, how the names of the wanted cases begin.
  std::optional<Backend> backend;  ///< None for auto.
  int threads = 0;
  std::vector<std::string> assignments;
  std::vector<std::string> variations;  ///< What follows each --vary.
  std::optional<Goal> goal;

  std::filesystem::path out;
  std::vector<std::filesystem::path> exports;
  std::optional<double> exportEvery;
  std::filesystem::path save;
  bool replay = false;
  std::filesystem::path screenshot;
  std::filesystem::path record;
  std::optional<render::Canvas> canvas;
  std::optional<double> recordEvery;
  int fps = 30;

  std::optional<bool> coarse;  ///< Which version of a validation case; by default the coarse one on a CPU.
  bool json = false;
  bool keys = false;
  std::filesystem::path scan;  ///< A map to make a scene of.
  std::string scanUse;
};

/// Empty if --help or --version has said all there is to say. Throws InputError.
std::optional<Options> parseCommandLine(int argc, const char* const* argv);

}  // namespace fluxarium
