#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "gui/launch.h"

namespace fluxarium::gui {

/// How promptly the window answers, in seconds.
struct Responsiveness {
  double firstFrame = 0;
  /// The longest that the event loop was kept waiting, from the first frame on.
  double longestStall = 0;
  std::string slider;             ///< Its key; empty if the first page has no live slider.
  std::vector<double> latencies;  ///< From each move of the mouse on it, until the picture that heeds it is on screen.
};

/// Opens the real window, lets the scene run, drags a slider to and fro, then drags the timeline back and runs on.
/// Throws std::runtime_error if there is no display, or the picture does not come.
Responsiveness measureResponsiveness(const LaunchOptions& options, std::chrono::steady_clock::time_point launched);

}  // namespace fluxarium::gui
