#pragma once

#include "compute/run/cases.h"

// Reservoirs whose answer is known without another simulator.
namespace fluxarium::reservoir {

/// Water drives oil along a line, at two resolutions.
Findings buckleyLeverett(const Trial& trial);

/// The faulted anticline, with no wells.
Findings reservoirAtRest(const Trial& trial);

}  // namespace fluxarium::reservoir
