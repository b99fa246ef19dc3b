#pragma once

#include "compute/run/solver.h"

namespace fluxarium::fdtd {

/// Scenes with known answers, run as a user's would be. docs/validation.md describes them.
std::vector<ValidationCase> validationCases();

}  // namespace fluxarium::fdtd
