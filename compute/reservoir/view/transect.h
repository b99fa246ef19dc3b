#pragma once

#include <vector>

#include "compute/reservoir/view/layout.h"
#include "compute/reservoir/view/view_settings.h"
#include "compute/run/profile.h"

namespace fluxarium::reservoir::view {

/// The cells at even distances along a line through the Space, among the I, J and K that `settings` shows. A reservoir
/// is a thin, bent sheet that a straight line soon leaves, so a point outside it takes the nearest cell above or below.
/// -1 where there is none.
std::vector<int> cellsAlong(const Grid& grid, const Layout& layout, const ReservoirViewSettings& settings,
                            double exaggeration, const Segment& line);

}  // namespace fluxarium::reservoir::view
