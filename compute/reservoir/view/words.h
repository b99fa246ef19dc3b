#pragma once

#include "compute/reservoir/view/picture.h"

namespace fluxarium::reservoir::view {

/// What there is to say of a cell and of the wells in its column, in the deck's units.
std::vector<Fact> factsOf(const Case& deck, const Moment& moment, int cell);

/// Says which cells are shown; empty if `settings` can hide none.
std::vector<std::string> captionsOf(const Case& deck, const ReservoirViewSettings& settings);

}  // namespace fluxarium::reservoir::view
