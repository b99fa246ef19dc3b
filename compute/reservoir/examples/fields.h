#pragma once

#include "compute/reservoir/examples/examples.h"

namespace fluxarium::reservoir {

/// Water runs from the centre to four corners, ahead of itself in river channels that differ from zone to zone.
Example fiveSpot();

/// Gas enters low at one end, gathers under lenses of shale and runs along the roof, dissolving as it goes.
Example gasInjection();

/// A dome whose crest has sunk between faults. Oil is drawn from under a gas cap, and water put in at the flanks.
Example faultedAnticline();

/// A level slab of even rock, full of oil, with no wells.
Example plain();

}  // namespace fluxarium::reservoir
