#pragma once

#include <string>
#include <vector>

#include "compute/reservoir/deck/keywords.h"

namespace fluxarium::reservoir {

/// A message for each table with a column that does not rise or fall as it should. OPM refuses some of these, without
/// saying where, and lets others pass.
std::vector<std::string> findDisorderedTables(const Keywords& keywords);

}  // namespace fluxarium::reservoir
