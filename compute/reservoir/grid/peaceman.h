#pragma once

#include "compute/reservoir/case/grid.h"

namespace fluxarium::reservoir {

/// Connection::factor of a vertical well through a cell, by Peaceman's formula, as COMPDAT has it by default. Zero if
/// the cell is impermeable along I or J. Throws InputError if the skin is so negative that there is no such factor.
double connectionFactor(const Grid& grid, int cell, double diameter, double skin);

}  // namespace fluxarium::reservoir
