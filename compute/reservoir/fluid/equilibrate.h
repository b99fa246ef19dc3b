#pragma once

#include <span>
#include <vector>

#include "compute/reservoir/case/grid.h"
#include "compute/reservoir/case/tables.h"

namespace fluxarium::reservoir {

/// The state in which gravity and capillarity balance, for each cell. `regions` has an entry for each of the grid's
/// equilibration regions. Throws InputError, naming the region, if one has no such state.
std::vector<InitialCell> equilibrate(const Grid& grid, const FluidTables& tables, std::span<const Equilibrium> regions);

}  // namespace fluxarium::reservoir
