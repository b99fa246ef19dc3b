#pragma once

#include <vector>

#include "gui/launch.h"

namespace fluxarium::gui {

struct WatchedRun {
  double seconds = 0;
  double framesPerSecond = 0;
};

/// Opens the real window at 1920 × 1080, and takes the scene's first `steps` steps `repeats` times, with no limit on
/// speed. It counts the pictures that show a new state or, while it `drags` the view to and fro, a new viewpoint.
/// Throws std::runtime_error if there is no display, or the run does not get there.
std::vector<WatchedRun> measureWatching(LaunchOptions options, std::int64_t steps, bool drags, int repeats);

}  // namespace fluxarium::gui
