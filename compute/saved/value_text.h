#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compute/scene/value.h"

namespace fluxarium {

/// As TOML has it, but good for any number, such as -0, and for text in any encoding, such as a file's name.
std::string exactText(const Value& value);
/// The same bits again. Empty for text that exactText does not write.
std::optional<Value> fromExactText(std::string_view text);

}  // namespace fluxarium
