#pragma once

#include "compute/fdtd/setup.h"
#include "compute/run/frame.h"

namespace fluxarium::fdtd {

/// The objects, the absorber's inner edge, the sources and the probes, in the order in which to draw them.
std::vector<Outline> outlinesOf(const Setup& setup);

}  // namespace fluxarium::fdtd
