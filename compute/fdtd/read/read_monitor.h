#pragma once

#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

const SectionDeclaration& monitorSection();

/// `setup` has its objects and its sources.
Monitor readMonitor(const Section& section, const Setup& setup);

}  // namespace fluxarium::fdtd
