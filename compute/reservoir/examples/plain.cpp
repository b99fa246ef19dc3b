#include "compute/reservoir/examples/fields.h"
#include "compute/reservoir/examples/geology.h"

namespace fluxarium::reservoir {
namespace {

constexpr Geology kGeology{.extent = {600, 600},
                           .blocks = {1, 1, 3},
                           .usualCell = 25,
                           .depth = [](glm::dvec3 at, glm::dvec2) { return 2000 + 18 * at.z; },
                           .stone = [](glm::dvec3) { return Stone{.permeability = 200}; }};

std::string deckOf(double cell) {
  return runspecText("Plain reservoir", kGeology.size(cell), Fluids::DeadOil, 1) + kGeology.gridText(cell) +
         propsText(Fluids::DeadOil) +
         solutionText({.datum = 2000, .pressure = 200, .waterContact = 2200, .gasContact = 1900}) +
         summaryText(Fluids::DeadOil, {}) + "\nSCHEDULE\nTSTEP\n240*15 /\nEND\n";
}

}  // namespace

Example plain() {
  return {"plain", kGeology.usualCell, [](double cell) { return kGeology.size(cell); }, deckOf};
}

}  // namespace fluxarium::reservoir
