#pragma once

#include "compute/reservoir/solver/setup.h"
#include "compute/scene/reader.h"

namespace fluxarium::reservoir {

std::span<const SectionDeclaration> sections();

/// Throws InputError.
Setup readSetup(Reader& reader);

/// That of its legend, in which a scene gives the field's limits.
DeckUnit unitOf(ReservoirViewSettings::Field field, UnitSystem system);

}  // namespace fluxarium::reservoir
