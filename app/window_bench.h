#pragma once

#include <string_view>

namespace fluxarium {

struct Options;

/// How the names of the window's cases begin. They need a display, so they run only when they are asked for.
inline constexpr std::string_view kWindowCases = "window";

/// `fluxarium bench window`: launches the window on each built-in scene, in a process of its own.
int benchWindow(const Options& options);

}  // namespace fluxarium
