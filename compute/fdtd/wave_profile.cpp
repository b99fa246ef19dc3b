#include "compute/fdtd/wave_simulation.h"

namespace fluxarium::fdtd {

Profile WaveSimulation::profile(const Segment& line) {
  return {.line = line};
}

}  // namespace fluxarium::fdtd
