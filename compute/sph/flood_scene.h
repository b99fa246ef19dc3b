#pragma once

#include "compute/scan/survey.h"

namespace fluxarium::sph {

/// A flood that breaks loose at one end.
std::vector<ScanUse> scanUses();

}  // namespace fluxarium::sph
