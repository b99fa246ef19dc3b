#pragma once

#include <string>

#include "compute/reservoir/deck/deck_text.h"
#include "compute/reservoir/deck/keywords.h"

namespace fluxarium::reservoir {

/// One of OPM's errors or warnings, begun with its place in the deck's own files. Where it gives no place, that is
/// told from the keyword that it names; `keywords` is empty until the deck has been parsed.
std::string locatedMessage(std::string message, const DeckText& text, const Keywords& keywords);

}  // namespace fluxarium::reservoir
