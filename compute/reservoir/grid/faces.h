#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "compute/reservoir/case/grid.h"

namespace fluxarium::reservoir {

/// What PINCH says: cells are joined across the thin inactive places between them.
struct Pinch {
  double threshold = 0.001;                                 ///< m; the most that such a place may be thick.
  double maxGap = std::numeric_limits<double>::infinity();  ///< m; the most that the two cells may be apart.
};

/// Every way between two cells that their shapes give, with its transmissibility before any multiplier, in order of
/// `from`, axis and `to`. A face that impermeable rock seals is listed, with zero, since TRANX may yet open it.
///
/// Reads the grid's size, pillars, corners, numbering, permeability and net-to-gross. Throws InputError if the places
/// of a column are inside out or overlap.
std::vector<Face> findFaces(const Grid& grid, const std::optional<Pinch>& pinch = std::nullopt);

}  // namespace fluxarium::reservoir
