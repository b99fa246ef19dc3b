#include <algorithm>
#include <array>
#include <cmath>

#include "compute/reservoir/examples/fields.h"
#include "compute/reservoir/examples/geology.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kZones = 5;

/// A river's bed, which winds about a straight course. Lengths are shares of the field's width.
struct Channel {
  double heading;  ///< rad
  double offset;   ///< Of its course from the centre.
  double phase;

  double shareAt(glm::dvec2 at) const {
    const glm::dvec2 p = at - 0.5;
    const double along = p.x * std::cos(heading) + p.y * std::sin(heading);
    const double across = p.y * std::cos(heading) - p.x * std::sin(heading);
    return band(across - offset - 0.085 * std::sin(11 * along + phase), 0.06);
  }
};

constexpr std::array<std::array<Channel, 2>, kZones> kChannels{{
    {{{0.6, 0, 0}, {2.0, 0.2, 1}}},
    {{{0.7, 0.02, 0.5}, {2.1, -0.3, 3}}},
    {{{2.5, 0, 3}, {0.2, 0.33, 2}}},
    {{{1.6, 0.04, 4}, {0.1, -0.3, 5}}},
    {{{-0.1, 0.05, 1}, {1.3, 0.3, 2}}},
}};

double depthAt(glm::dvec3 at, glm::dvec2 /*inside*/) {
  const glm::dvec2 p = glm::dvec2{at} - 0.5;
  return 2000 + 24 * (p.x * p.x + p.y * p.y) + 0.8 * undulation(2.5 * p, 9) + 25 * at.z;
}

Stone stoneAt(glm::dvec3 at) {
  const int zone = static_cast<int>(at.z * kZones);
  const glm::dvec2 p{at};
  const double sand = std::max(kChannels[zone][0].shareAt(p), kChannels[zone][1].shareAt(p));
  return {.permeability = 70 * std::exp(2.6 * sand + 0.45 * undulation(8.0 * p, zone)), .verticalShare = 0.01};
}

constexpr Geology kGeology{
    .extent = {775, 775}, .blocks = {1, 1, kZones}, .usualCell = 25, .depth = depthAt, .stone = stoneAt};

std::string deckOf(double cell) {
  const auto producer = [cell](std::string_view name, glm::dvec2 at) {
    return kGeology.bore(cell, name, "OIL", at, 1, kZones);
  };
  return runspecText("Five-spot waterflood", kGeology.size(cell), Fluids::DeadOil, 5) + kGeology.gridText(cell) +
         propsText(Fluids::DeadOil) +
         solutionText({.datum = 2000, .pressure = 200, .waterContact = 2200, .gasContact = 1900}) +
         summaryText(Fluids::DeadOil, {"WBHP", "WOPR", "WWPR", "WWIR", "WWCT"}) + "\nSCHEDULE\n" +
         drillingText({kGeology.bore(cell, "INJ", "WATER", {0.5, 0.5}, 1, kZones), producer("P1", {0.05, 0.05}),
                       producer("P2", {0.95, 0.05}), producer("P3", {0.05, 0.95}), producer("P4", {0.95, 0.95})}) +
         R"(WCONINJE
'INJ' 'WATER' 'OPEN' 'RATE' 600 1* 330 /
/
WCONPROD
'P*' 'OPEN' 'LRAT' 3* 200 1* 170 /
/
TSTEP
160*15 /
END
)";
}

}  // namespace

Example fiveSpot() {
  return {"five_spot", kGeology.usualCell, [](double cell) { return kGeology.size(cell); }, deckOf};
}

}  // namespace fluxarium::reservoir
