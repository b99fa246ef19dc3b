#pragma once

#include <string>

#include "compute/scene/toml_reader.h"

namespace fluxarium {

// Both throw std::logic_error if a key has a value and also keys below it.

/// `entries` as a new file.
std::string writeToml(const Entries& entries);

/// The text of `original`, changed only where `entries` differ from it; a new file if it cannot be patched.
std::string writeToml(const Entries& entries, const TomlSource& original);

}  // namespace fluxarium
