#pragma once

namespace fluxarium {

struct Options;

namespace gui {
struct LaunchOptions;
}

inline constexpr int kExitDone = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitInterrupted = 130;

/// Reads the window's input and chooses its back end. Throws InputError.
gui::LaunchOptions launchOptionsFor(const Options& options);

// Each returns the exit status, or throws: InputError for bad input, anything else for a failure.
int windowCommand(const Options& options);
int runCommand(const Options& options);
int sweepCommand(const Options& options);
int scenesCommand(const Options& options);
int doctorCommand();
int validateCommand(const Options& options);
int benchCommand(const Options& options);

}  // namespace fluxarium
