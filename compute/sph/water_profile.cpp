#include "compute/sph/water_simulation.h"

namespace fluxarium::sph {

Profile WaterSimulation::profile(const Segment& line) {
  return {.line = line};
}

}  // namespace fluxarium::sph
