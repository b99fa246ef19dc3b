#include <array>
#include <cmath>
#include <numbers>

#include "compute/reservoir/examples/fields.h"
#include "compute/reservoir/examples/geology.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kZones = 6;
constexpr double kPi = std::numbers::pi;

/// 0 at the crest, and 1 at the rim.
double radiusSquaredAt(glm::dvec2 at) {
  const glm::dvec2 p = 2.0 * at - 1.0;
  return p.x * p.x + p.y * p.y;
}

/// Two faults cross the dome at a third and two thirds of its length, and a smaller one halves the block beyond them.
/// Each dies away towards the rim.
double throwAt(glm::dvec2 at, glm::dvec2 inside) {
  if (inside.x < 1.0 / 3) {
    return 0;
  }
  if (inside.x < 2.0 / 3) {
    return (8 + 22 * std::sin(kPi * at.y)) * (1.3 - 0.7 * at.x);
  }
  return inside.y < 0.5 ? 18 * (1.7 - 1.4 * at.x) : 0;
}

double depthAt(glm::dvec3 at, glm::dvec2 inside) {
  const glm::dvec2 p{at};
  const double fold = 190 * (1 - std::exp(-1.1 * radiusSquaredAt(p)));
  return 1950 + fold + 1.5 * undulation(3.0 * p, 11) + throwAt(p, inside) + 48 * at.z;
}

/// The pillars follow the two main faults, which curve on the map and lean towards each other.
glm::dvec2 shiftAt(glm::dvec2 at, double depth) {
  const double lean = 0.5 * std::sin(2 * kPi * at.x);
  return {std::sin(kPi * at.x) * 110 * std::sin(4.5 * (at.y - 0.4)) + lean * (depth - 2020),
          std::sin(kPi * at.y) * 50 * std::sin(5 * at.x)};
}

Stone stoneAt(glm::dvec3 at) {
  constexpr std::array<double, kZones> kPermeabilities{320, 500, 140, 380, 220, 90};
  const int zone = static_cast<int>(at.z * kZones);
  const glm::dvec2 p{at};
  return {.permeability = kPermeabilities[zone] * std::exp(0.5 * undulation({7 * p.x, 5 * p.y}, zone)),
          .active = radiusSquaredAt(p) < 1};
}

constexpr Geology kGeology{.extent = {2340, 1560},
                           .blocks = {3, 2, kZones},
                           .usualCell = 60,
                           .depth = depthAt,
                           .stone = stoneAt,
                           .shift = shiftAt};

std::string deckOf(double cell) {
  const auto producer = [cell](std::string_view name, glm::dvec2 at) {
    return kGeology.bore(cell, name, "OIL", at, 2, 4);
  };
  const auto injector = [cell](std::string_view name, glm::dvec2 at) {
    return kGeology.bore(cell, name, "WATER", at, 1, kZones);
  };
  return runspecText("Faulted anticline", kGeology.size(cell), Fluids::LiveOil, 7) + kGeology.gridText(cell) +
         propsText(Fluids::LiveOil) +
         solutionText({.datum = 2002, .pressure = 200, .waterContact = 2070, .gasContact = 2002, .bubblePoint = 200}) +
         summaryText(Fluids::LiveOil, {"WBHP", "WOPR", "WWIR", "WWCT", "WGOR"}) + "\nSCHEDULE\n" +
         drillingText({producer("P1", {0.24, 0.34}), producer("P2", {0.55, 0.28}), producer("P3", {0.76, 0.66}),
                       injector("I1", {0.09, 0.58}), injector("I2", {0.42, 0.09}), injector("I3", {0.9, 0.42})}) +
         R"(WCONPROD
'P*' 'OPEN' 'LRAT' 3* 500 1* 140 /
/
WCONINJE
'I*' 'WATER' 'OPEN' 'RATE' 680 1* 290 /
/
TSTEP
50*20 /
)" + drillingText({producer("P4", {0.45, 0.72})}) +
         R"(WCONPROD
'P4' 'OPEN' 'LRAT' 3* 400 1* 140 /
/
TSTEP
100*20 /
END
)";
}

}  // namespace

Example faultedAnticline() {
  return {"faulted_anticline", kGeology.usualCell, [](double cell) { return kGeology.size(cell); }, deckOf};
}

}  // namespace fluxarium::reservoir
