#pragma once

#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

const SectionDeclaration& objectSection();

/// `band` is what the sources send out. Named materials get the constants of `frequency`.
Object readObject(const Section& section, const Domain& domain, double frequency, const std::optional<Range>& band);

}  // namespace fluxarium::fdtd
