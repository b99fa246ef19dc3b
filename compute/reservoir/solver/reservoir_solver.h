#pragma once

#include "compute/run/solver.h"

namespace fluxarium::reservoir {

/// Oil, water and gas in porous rock, from an ECLIPSE deck.
const Solver& solver();

}  // namespace fluxarium::reservoir
