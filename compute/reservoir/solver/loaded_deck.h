#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "compute/reservoir/solver/deck_profile.h"
#include "compute/scene/file_stamp.h"

namespace fluxarium::reservoir {
namespace view {
class Layout;
}

/// A deck, ready for scenes to be read against it.
struct LoadedDeck {
  std::shared_ptr<const Case> deck;
  DeckProfile profile;
  std::shared_ptr<const view::Layout> layout;  ///< Where its pictures have the cells.
  std::vector<FileStamp> files;
  double seconds = 0;  ///< That it took to load.
};

// While a result is held, the same deck is not read again unless one of its files has changed. Both throw InputError.

std::shared_ptr<const LoadedDeck> loadDeck(const std::filesystem::path& path);
std::shared_ptr<const LoadedDeck> loadExample(const std::string& name, double cell);

}  // namespace fluxarium::reservoir
