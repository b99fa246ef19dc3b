#include <cmath>

#include "compute/reservoir/examples/fields.h"
#include "compute/reservoir/examples/geology.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kZones = 5;

/// It rises towards the producers, over a fold that traps some of the gas.
double depthAt(glm::dvec3 at, glm::dvec2 /*inside*/) {
  const double across = at.y - 0.5;
  return 2020 - 20 * at.x + 4 * std::cos(9.5 * at.x) + 12 * across * across + 50 * at.z;
}

Stone stoneAt(glm::dvec3 at) {
  const int zone = static_cast<int>(at.z * kZones);
  const glm::dvec2 p{3 * at.x, at.y};
  double shale = 0;
  if (zone == 1) {
    shale = band(at.x - 0.36 - 0.04 * std::sin(5 * at.y), 0.2);
  } else if (zone == 3) {
    shale = band(at.x - 0.04 * std::cos(4 * at.y), 0.26);
  }
  return {.permeability = 220 * std::exp(0.5 * undulation(3.0 * p, zone) - 1.5 * shale),
          .verticalShare = 0.25 * std::exp(-8 * shale)};
}

constexpr Geology kGeology{.extent = {1200, 330},
                           .blocks = {1, 1, kZones},
                           .usualCell = 30,
                           .usualLayersInZone = 2,
                           .depth = depthAt,
                           .stone = stoneAt};

std::string deckOf(double cell) {
  return runspecText("Gas injection", kGeology.size(cell), Fluids::LiveOil, 4) + kGeology.gridText(cell) +
         propsText(Fluids::LiveOil) +
         solutionText({.datum = 2000, .pressure = 200, .waterContact = 2250, .gasContact = 1900, .bubblePoint = 160}) +
         summaryText(Fluids::LiveOil, {"WBHP", "WOPR", "WGPR", "WGIR", "WGOR"}) + "\nSCHEDULE\n" +
         drillingText({kGeology.bore(cell, "I1", "GAS", {0.04, 0.1}, kZones, kZones),
                       kGeology.bore(cell, "I2", "GAS", {0.04, 0.9}, kZones, kZones),
                       kGeology.bore(cell, "P1", "OIL", {0.96, 0.2}, 3, kZones),
                       kGeology.bore(cell, "P2", "OIL", {0.96, 0.8}, 3, kZones)}) +
         R"(WCONINJE
'I*' 'GAS' 'OPEN' 'RATE' 70000 1* 330 /
/
WCONPROD
'P*' 'OPEN' 'ORAT' 300 4* 165 /
/
TSTEP
160*5 /
END
)";
}

}  // namespace

Example gasInjection() {
  return {"gas_injection", kGeology.usualCell, [](double cell) { return kGeology.size(cell); }, deckOf};
}

}  // namespace fluxarium::reservoir
