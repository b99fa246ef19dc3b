#pragma once

#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

std::span<const SectionDeclaration> sections();

/// Throws InputError.
Setup readSetup(Reader& reader);

}  // namespace fluxarium::fdtd
