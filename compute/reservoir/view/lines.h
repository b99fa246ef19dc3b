#pragma once

#include "compute/reservoir/view/layout.h"
#include "compute/reservoir/view/picture.h"
#include "compute/run/cell_layer.h"

namespace fluxarium::reservoir::view {

/// How far a well's head stands above the top of its column, in the Space.
double headHeight(const Layout& layout);

/// Adds the wells that have been drilled in the columns that `settings` shows, and their key. It heeds the layer's
/// exaggeration.
void addBores(const Grid& grid, const Layout& layout, const ReservoirViewSettings& settings, const Moment& moment,
              CellLayer& layer);

/// Two ends for each line along the rims of the reservoir's top and bottom, and down its corners.
std::vector<glm::vec3> outlineOf(const Grid& grid, const Layout& layout, double exaggeration);

/// The twelve edges of a cell.
LineLayer selectionOf(const Corners& corners);

}  // namespace fluxarium::reservoir::view
