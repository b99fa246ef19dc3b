#include "compute/fdtd/exact.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compute/fdtd/constants.h"

namespace fluxarium::fdtd {

using std::numbers::pi;

std::complex<double> lineCurrentField(double frequency, double distance) {
  const double omega = 2 * pi * frequency;
  const double phase = omega * distance / kSpeedOfLight;
  return -omega * kMu0 / 4 * std::complex{std::cyl_bessel_j(0.0, phase), std::cyl_neumann(0.0, phase)};
}

std::vector<CavityMode> cavityModes(glm::dvec2 size, double cell, double courant, int count) {
  const double timeStep = courant * cell / kSpeedOfLight;
  std::vector<CavityMode> modes;
  for (int m = 1; m <= count; ++m) {
    for (int n = 1; n <= count; ++n) {
      const glm::dvec2 periodsPerMetre = 0.5 * glm::dvec2{m, n} / size;
      const double onGrid =
          std::hypot(std::sin(pi * periodsPerMetre.x * cell), std::sin(pi * periodsPerMetre.y * cell));
      modes.push_back({m, n, kSpeedOfLight * std::hypot(periodsPerMetre.x, periodsPerMetre.y),
                       std::asin(courant * onGrid) / (pi * timeStep)});
    }
  }
  std::ranges::sort(modes, {}, &CavityMode::frequency);
  modes.resize(static_cast<std::size_t>(count));
  return modes;
}

}  // namespace fluxarium::fdtd
