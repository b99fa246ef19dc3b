#pragma once

#include "app/options.h"

namespace fluxarium {

/// The options that a sweep hands on to `fluxarium run`, and that decide its results. Files are named in `folder`.
/// Throws InputError if the name of one has a folder of its own.
std::vector<std::string> runArgumentsOf(const Options& options, const std::filesystem::path& folder);

/// Runs this program with `arguments` and its output in `log`, as a process that ends if this one does. It keeps the
/// descriptor `lock` open. Returns why it failed, in one line; nothing if it did not. An interrupt is passed on.
std::string runChild(std::vector<std::string> arguments, const std::filesystem::path& log, int lock);

}  // namespace fluxarium
