#include "compute/reservoir/solver/reservoir_simulation.h"

namespace fluxarium::reservoir {

Profile ReservoirSimulation::profile(const Segment& line) {
  return {.line = line};
}

}  // namespace fluxarium::reservoir
