#pragma once

#include <complex>
#include <functional>

#include "compute/fdtd/grid/sheet.h"
#include "compute/fdtd/setup.h"

// Plane waves, beams and modes come in through faces, as the difference between the fields on their two sides: the wave
// and all that it stirs up on one, and only the latter on the other.
namespace fluxarium::fdtd {

/// Whether a plane wave's block has a face on that `side` of `axis`. It has none where it reaches the domain's own.
bool hasFace(const Domain& domain, const Block& block, int axis, int side);

/// They face the way that the wave is added.
std::vector<Sheet> launchSheetsOf(const Domain& domain, const Source& source);

/// A component of a beam or a mode, for a unit amplitude, on a cell of its sheets. A phase is a lag.
using LaunchedField = std::function<std::complex<double>(glm::ivec3 cell, Component component)>;

LaunchedField launchedFieldOf(const Setup& setup, const Source& source);

}  // namespace fluxarium::fdtd
