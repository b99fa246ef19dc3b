#pragma once

#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

/// For an object with shape = "map": its voxels, or in 2-D a layer of them as a stencil.
Figure readScanFigure(const Section& section, const Domain& domain);

}  // namespace fluxarium::fdtd
