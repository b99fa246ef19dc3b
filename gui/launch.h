#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "compute/device/executor.h"
#include "compute/run/goal.h"
#include "compute/run/scene.h"

namespace fluxarium::gui {

struct PictureSize {
  int width = 0;
  int height = 0;
};

/// What the command line asks of the window.
struct LaunchOptions {
  ScenePtr scene;
  bool builtIn = false;  ///< If not, the name of the scene's document is the path that Save writes to.
  bool showGallery = false;
  std::shared_ptr<Executor> executor;
  std::shared_ptr<Executor> cpu;  ///< If given, it runs the scenes that a GPU would not speed up.
  std::string backendNote;        ///< Why this back end: the tooltip in the status bar.
  std::string backendWarning;     ///< Shown as a notice: a GPU is there, but cannot be used.

  std::optional<Goal> goal;           ///< The run pauses there, and the window stays open.
  std::filesystem::path screenshot;   ///< Taken at the goal; with no goal, at the scene's `until`.
  std::filesystem::path record;       ///< Starts at once, and ends where the screenshot would be taken.
  std::optional<PictureSize> size;    ///< Of both; by default the view's own.
  std::optional<double> recordEvery;  ///< Simulated seconds a video frame; by default the playback speed over `fps`.
  int fps = 30;
};

/// Shows the window until it is closed, and returns the exit status: 0, or 130 after SIGINT or SIGTERM.
/// Throws std::runtime_error if there is no display.
int runWindow(const LaunchOptions& options);

}  // namespace fluxarium::gui
