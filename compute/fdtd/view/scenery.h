#pragma once

#include "compute/fdtd/setup.h"
#include "compute/run/frame.h"

namespace fluxarium::fdtd {

/// Of a flat scene: the objects, the absorber's inner edge, the monitors, the sources and the probes, in the order in
/// which to draw them.
std::vector<Outline> outlinesOf(const Setup& setup);

/// The same of a 3-D scene, less what lies in the absorber.
Space spaceOf(const Setup& setup);

}  // namespace fluxarium::fdtd
