#pragma once

#include <filesystem>

#include "compute/device/executor.h"
#include "compute/fdtd/grid/domain.h"
#include "compute/fdtd/view/view_kernels.h"

namespace fluxarium::fdtd {

/// Writes the component in view, or else the grid's main one, at the nodes. An image of TE or 3-D also gets the other
/// components and the permittivity.
void exportField(Executor& executor, const Domain& domain, FieldSampler sampler, const std::filesystem::path& path);

}  // namespace fluxarium::fdtd
