#pragma once

#include "compute/reservoir/case/case.h"
#include "compute/reservoir/deck/keywords.h"

namespace Opm {  // NOLINT(readability-identifier-naming)
class Deck;
class EclipseState;
class ErrorGuard;
class ParseContext;
}  // namespace Opm

namespace fluxarium::reservoir {

/// A deck that has passed the checks on its keywords.
struct OpmInput {
  const Keywords& keywords;  ///< In step with the keywords of `deck`.
  const Opm::Deck& deck;
  const Opm::EclipseState& state;
  const Opm::ParseContext& context;
  Opm::ErrorGuard& errors;
};

/// Restates the limits that wells leave to their defaults, so that a later WELTARG can set them. As they are parsed,
/// OPM would take a new value for a producer in metric units whatever the deck's, and drop one for an injector.
void prepareForWeltarg(Opm::Deck& deck);

/// Writes the mode of each WHISTCTL into the WCONHIST records after it, and takes the keyword out: OPM would have it
/// turn every injector into a producer.
void resolveHistoryModes(Opm::Deck& deck);

// Each needs the parts of the case that those before it fill in.

void readFluids(const OpmInput& input, Case& result);
/// And the faces.
void readGrid(const OpmInput& input, Case& result);
void readInitialState(const OpmInput& input, Case& result);
/// And the start and the summary requests.
void readSchedule(const OpmInput& input, Case& result);

/// The value of an array in each cell. Throws InputError unless all are given and lie from `least` to `most`.
std::vector<double> cellArray(const OpmInput& input, const Grid& grid, const std::string& name, double least,
                              double most);

}  // namespace fluxarium::reservoir
