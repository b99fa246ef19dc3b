#include "compute/reservoir/solver/loaded_deck.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <mutex>

#include "compute/reservoir/deck/deck_reader.h"
#include "compute/reservoir/examples/examples.h"
#include "compute/reservoir/view/layout.h"
#include "compute/scene/progress.h"

namespace fluxarium::reservoir {
namespace {

/// A path and zero, or an example's name and the width of its cells.
using Source = std::pair<std::string, double>;

bool isCurrent(const LoadedDeck& loaded) {
  return std::ranges::all_of(loaded.files, [](const FileStamp& file) { return stampOf(file.path) == file; });
}

std::shared_ptr<const LoadedDeck> cached(const Source& source, const std::function<LoadedDeck()>& read) {
  static std::mutex mutex;
  static std::map<Source, std::weak_ptr<const LoadedDeck>> held;
  const auto find = [&] {
    const std::scoped_lock lock{mutex};
    std::erase_if(held, [](const auto& entry) { return entry.second.expired(); });
    auto known = held[source].lock();
    return known && isCurrent(*known) ? known : nullptr;
  };
  if (auto known = find()) {
    return known;
  }
  // Decks are read one at a time, and an edit of one that is held does not wait for that.
  static std::timed_mutex reading;
  std::unique_lock turn{reading, std::defer_lock};
  while (!turn.try_lock_for(std::chrono::milliseconds{50})) {
    reportProgress("Waiting for another deck");
  }
  if (auto known = find()) {
    return known;
  }
  const auto begin = std::chrono::steady_clock::now();
  auto loaded = std::make_shared<LoadedDeck>(read());
  loaded->profile = profileOf(*loaded->deck);
  loaded->layout = std::make_shared<const view::Layout>(loaded->deck->grid, unitsOf(loaded->deck->units).length.inSi);
  loaded->seconds = std::chrono::duration<double>{std::chrono::steady_clock::now() - begin}.count();
  const std::scoped_lock lock{mutex};
  held[source] = loaded;
  return loaded;
}

}  // namespace

std::shared_ptr<const LoadedDeck> loadDeck(const std::filesystem::path& path) {
  return cached({path.string(), 0}, [&] {
    LoadedDeck loaded{.files = {stampOf(path)}};
    loaded.deck = readDeck(path);
    for (const std::filesystem::path& file : loaded.deck->files) {
      loaded.files.push_back(stampOf(file));
    }
    return loaded;
  });
}

std::shared_ptr<const LoadedDeck> loadExample(const std::string& name, double cell) {
  return cached({name, cell}, [&] {
    std::string capitals = name;
    std::ranges::transform(name, capitals.begin(), [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; });
    reportProgress("Making the example");
    return LoadedDeck{.deck = readDeckText(exampleDeck(name, cell), capitals)};
  });
}

}  // namespace fluxarium::reservoir
