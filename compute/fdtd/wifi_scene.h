#pragma once

#include "compute/scan/survey.h"

namespace fluxarium::fdtd {

/// Wi-Fi coverage, in a slice and in space.
std::vector<ScanUse> scanUses();

}  // namespace fluxarium::fdtd
