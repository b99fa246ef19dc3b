#pragma once

#include "compute/reservoir/deck/keywords.h"

namespace fluxarium::reservoir {

/// Throws an InputError that lists each keyword, and each item of one, that is neither read nor harmless.
void refuseUnsupported(const Keywords& keywords);

}  // namespace fluxarium::reservoir
