#pragma once

#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

/// What lies round a node.
struct Surroundings {
  std::vector<const Object*> edges;  ///< Objects whose edge may cross its cell, topmost first.
  Material beneath;                  ///< What fills the cell where none of those does.
  double clearCells = 0;             ///< If there are no edges: how far away all this still holds.
};

Surroundings survey(const std::vector<const Object*>& topmostFirst, glm::dvec2 node, const Domain& domain);

/// A node is metal if any metal that later objects leave in sight lies within half a cell. That moves a face to the
/// nearest node and leaves no sheet a gap to leak through. Otherwise it takes the mean permittivity and conductivity of
/// its cell, which is the right mean for a field that is parallel to every interface.
Material materialAt(const Surroundings& surroundings, glm::dvec2 node, double cell);

}  // namespace fluxarium::fdtd
