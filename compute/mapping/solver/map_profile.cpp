#include "compute/mapping/solver/map_simulation.h"

namespace fluxarium::mapping {

Profile MapSimulation::profile(const Segment& line) {
  return {.line = line};
}

}  // namespace fluxarium::mapping
