#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/device/executor.h"
#include "compute/run/goal.h"
#include "compute/run/scene.h"
#include "gui/files/input.h"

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

  std::optional<Input> takenUp;  ///< See takeUp.
  std::filesystem::path save;    ///< For the run: at the goal, and when the window or its scene goes.
  /// Starts the program again with these arguments, and returns whether it could. By default, as a detached process.
  std::function<bool(const std::vector<std::string>&)> launcher;
};

/// Has the window begin with a saved run or an autosave. The steps of the goal then count from where the run stands.
/// With no goal, a replay pauses at the end of its course, and a resumed run stays paused unless it is to be filmed.
void takeUp(const Input& input, LaunchOptions& options);

/// Shows the window until it is closed, and returns the exit status: 0, 130 after SIGINT or SIGTERM, or 1 if a run
/// could not be saved at the end. Throws std::runtime_error if there is no display.
int runWindow(const LaunchOptions& options);
/// Likewise, once `prepare` has read the input called `name` on another thread. If that is slow, a small window shows
/// its progress, and cancelling there gives status 130. Throws what `prepare` throws.
int runWindow(const std::string& name, const std::function<LaunchOptions()>& prepare);

}  // namespace fluxarium::gui
