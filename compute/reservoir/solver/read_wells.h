#pragma once

#include "compute/reservoir/solver/loaded_deck.h"
#include "compute/scene/reader.h"

namespace fluxarium::reservoir {

/// Parameter::follows of a limit that nothing sets.
inline constexpr std::string_view kUnlimited = "no limit";

const SectionDeclaration& wellSection();
const Declaration& keyOf(Limit limit);

/// Gives every well of the deck its parameters, whether or not the scene lists it. Throws InputError.
Steering readWells(Reader& reader, const LoadedDeck& input);

Value indicesValue(glm::ivec2 indices);

/// If the key has no unit and `isOdd`, warns that its `value` is in SI units, though `likelyUnit` was probably meant.
void warnOfBareNumber(const Section& section, const Declaration& key, double value, std::string_view likelyUnit,
                      bool isOdd);

}  // namespace fluxarium::reservoir
