#pragma once

#include "compute/run/solver.h"

namespace fluxarium::fdtd {

/// Electromagnetic waves by finite differences in the time domain.
const Solver& solver();

}  // namespace fluxarium::fdtd
