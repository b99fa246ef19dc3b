#pragma once

#include <optional>
#include <vector>

#include "compute/reservoir/case/grid.h"

namespace fluxarium::reservoir {

/// What PINCH says.
struct Pinch {
  double threshold = 0.001;  ///< m; a place no thicker than this is thin.
  bool noGap = false;
};

/// Every way between two cells that their shapes give, with its transmissibility before any multiplier, in order of
/// `from`, axis and `to`. A face that impermeable rock seals is listed, with zero, since TRANX may yet open it.
///
/// Down a column the rules are those of Flow 2022.10. Two cells are joined:
/// - if they touch at all four corners, and either lie in successive layers or there is a Pinch;
/// - if MINPV took a place between them, and all others between are taken or thin. With `noGap`, one at most may be
///   thick.
///
/// `takenByMinpv` marks the inactive places that have some pore volume, but too little; it may be empty. Of the grid it
/// reads the size, pillars, corners, numbering, permeability and net-to-gross. Throws InputError if the cells of a
/// column are inside out or overlap.
std::vector<Face> findFaces(const Grid& grid, const std::optional<Pinch>& pinch = std::nullopt,
                            const std::vector<bool>& takenByMinpv = {});

}  // namespace fluxarium::reservoir
