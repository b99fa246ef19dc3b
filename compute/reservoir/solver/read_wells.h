#pragma once

#include "compute/reservoir/solver/loaded_deck.h"
#include "compute/scene/followed.h"
#include "compute/scene/reader.h"

namespace fluxarium::reservoir {

/// Parameter::follows of a limit that nothing sets.
/// What the schedule gives the keys of the deck's wells in one of its periods.
FollowedValues scheduledValues(const LoadedDeck& input, int period);

const SectionDeclaration& wellSection();
const Declaration& keyOf(Limit limit);

/// Gives every well of the deck its parameters, whether or not the scene lists it. Throws InputError.
Steering readWells(Reader& reader, const LoadedDeck& input);

Value indicesValue(glm::ivec2 indices);

/// If the key has no unit and `isOdd`, warns that its `value` is in SI units, though `likelyUnit` was probably meant.
void warnOfBareNumber(const Section& section, const Declaration& key, double value, std::string_view likelyUnit,
                      bool isOdd);

}  // namespace fluxarium::reservoir
