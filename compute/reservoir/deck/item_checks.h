#pragma once

#include "compute/reservoir/deck/keywords.h"

namespace fluxarium::reservoir {

/// Numbers lie in their ranges, and indices in the grid. Throws InputError.
void checkItems(const Keywords& keywords, glm::ivec3 gridSize);

}  // namespace fluxarium::reservoir
