#pragma once

#include <string_view>

namespace fluxarium {

struct Options;

/// How the names of the window's cases begin. They need a display, so they run only when they are asked for.
inline constexpr std::string_view kWindowCases = "window";
inline constexpr std::string_view kWatchedCases = "watched";

/// `fluxarium bench window`: launches the window on each built-in scene, in a process of its own.
int benchWindow(const Options& options);

/// `fluxarium bench watched`: likewise for some of the solvers' cases, each timed with and without a window.
int benchWatched(const Options& options);

}  // namespace fluxarium
