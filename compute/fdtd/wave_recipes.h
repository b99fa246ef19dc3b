#pragma once

#include "compute/fdtd/setup.h"
#include "compute/run/arranging_kit.h"

namespace fluxarium::fdtd {

/// What can be added to a scene by hand.
std::vector<Recipe> recipesFor(const Drafter& drafter, const Setup& setup);

}  // namespace fluxarium::fdtd
