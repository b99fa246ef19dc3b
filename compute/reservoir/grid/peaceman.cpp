#include "compute/reservoir/grid/peaceman.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "compute/reservoir/grid/geometry.h"
#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {

double connectionFactor(const Grid& grid, int cell, double diameter, double skin) {
  if (!std::isfinite(diameter) || diameter <= 0) {
    throw InputError(fmt::format("a well's diameter must be more than zero, not {:g} m", diameter));
  }
  const double kx = grid.permeability[0][cell];
  const double ky = grid.permeability[1][cell];
  if (kx <= 0 || ky <= 0) {
    return 0;
  }
  // Widths are measured on the map, and the height straight down.
  const Corners corners = cornersOf(grid, grid.placeOfCell[cell]);
  const glm::dvec3 alongI = spanOf(corners, 0);
  const glm::dvec3 alongJ = spanOf(corners, 1);
  const double dx = std::hypot(alongI.x, alongI.y);
  const double dy = std::hypot(alongJ.x, alongJ.y);
  const double height = spanOf(corners, 2).z * grid.netToGross[cell];

  // The radius at which steady radial flow has the cell's pressure.
  const double stretch = std::pow(ky / kx, 0.25);
  const double radius = 0.28 * std::hypot(dx * stretch, dy / stretch) / (stretch + 1 / stretch);
  const double leastSkin = -std::log(radius / (diameter / 2));
  if (skin <= leastSkin) {
    const glm::ivec3 index = grid.indexOfCell(cell) + 1;
    throw InputError(
        fmt::format("cell ({}, {}, {}) is too narrow for a well {:g} m wide with a skin of {:g}; the skin "
                    "must exceed {:.3g}",
                    index.x, index.y, index.z, diameter, skin, leastSkin));
  }
  return 2 * std::numbers::pi * std::sqrt(kx * ky) * height / (skin - leastSkin);
}

}  // namespace fluxarium::reservoir
