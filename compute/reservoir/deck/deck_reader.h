#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "compute/reservoir/case/case.h"

namespace fluxarium::reservoir {

/// Reads an ECLIPSE deck and the files that it includes. Throws InputError if the deck is malformed, or asks for
/// something that would change the answer and is not supported. Any thread may call it.
std::shared_ptr<const Case> readDeck(const std::filesystem::path& path);

/// Likewise for a deck held in memory. `name` becomes Case::name, and stands for the file in messages.
std::shared_ptr<const Case> readDeckText(const std::string& text, const std::string& name);

}  // namespace fluxarium::reservoir
