#pragma once

#include "compute/reservoir/grid/geometry.h"

namespace fluxarium::reservoir {

/// Of the trilinear solid between the corners. Exactly zero if its top and bottom coincide.
double volumeOf(const Corners& corners);

}  // namespace fluxarium::reservoir
