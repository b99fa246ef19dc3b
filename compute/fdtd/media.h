#pragma once

#include "compute/fdtd/grid.h"
#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

/// A MediumMap in host memory.
struct Media {
  std::vector<int> firstRun;
  std::vector<Run> runs;

  MediumMap map() const { return {firstRun.data(), runs.data()}; }
};

/// Lays the objects on the grid. A node takes the mean permittivity and conductivity of the cell round it, which is the
/// right mean for a field that is parallel to every interface. A metal's face moves to the nearest node, so that no
/// sheet is thin enough to leak.
Media rasterize(const Domain& domain, const std::vector<Object>& objects);

}  // namespace fluxarium::fdtd
