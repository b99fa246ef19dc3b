#pragma once

#include "compute/run/arranging_kit.h"
#include "compute/sph/setup.h"

namespace fluxarium::sph {

/// What can be added to a water scene. They refer to `setup`.
std::vector<Recipe> recipesFor(const Drafter& drafter, const Setup& setup);

}  // namespace fluxarium::sph
