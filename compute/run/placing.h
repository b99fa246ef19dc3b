#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compute/scene/followed.h"

namespace fluxarium {

/// What a click on the picture can add to the scene while it runs, and what the items that are there now follow.
struct Placing {
  struct Offer {
    std::string label;    ///< "Producer"
    std::string icon;     ///< A file of resources/icons, less its extension: "producer", "injector".
    std::string section;  ///< The [[table]] that gets a new item: "well".
    std::string stem;     ///< The item is named by this and the first number that no item has: "P" gives "P1".
    /// The item's keys and their values, for the present ViewRequest::pick. Empty if there is no pick, or if the thing
    /// cannot go there.
    std::vector<std::pair<std::string, Value>> keys;
  };

  std::string verb;           ///< Names the tool: "Drill".
  std::string hint;           ///< Shown while the tool is in hand: "Click a cell to drill a well through it."
  std::vector<Offer> offers;  ///< The same ones in the same order, whatever the pick.
  std::string refusal;        ///< Why the offers have no keys at this pick, as a sentence. Empty if it met nothing.
  /// Keeps its address for as long as it keeps its values. May be null.
  std::shared_ptr<const FollowedValues> followed;
};

}  // namespace fluxarium
