#pragma once

#include "compute/reservoir/solver/setup.h"
#include "compute/scene/reader.h"

namespace fluxarium::reservoir {

std::span<const SectionDeclaration> sections();

/// Throws InputError.
Setup readSetup(Reader& reader);

/// That of its legend.
DeckUnit unitOf(ReservoirViewSettings::Field field, UnitSystem system);
/// That of a bare number in a scene.
std::string_view siUnitOf(ReservoirViewSettings::Field field);

}  // namespace fluxarium::reservoir
