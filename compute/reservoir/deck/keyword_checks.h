#pragma once

#include "compute/reservoir/case/phases.h"
#include "compute/reservoir/deck/keywords.h"

// What can be checked before OPM builds anything. All throw InputError.
namespace fluxarium::reservoir {

/// The sections are all there, once and in order.
void checkSections(const Keywords& keywords);

/// The grid fits the memory, nothing that is needed is missing or given twice, and numbers lie in their ranges.
void checkContents(const Keywords& keywords);

/// Rs and Rv are present only if the deck has their tables too.
Phases phasesOf(const Keywords& keywords);

}  // namespace fluxarium::reservoir
