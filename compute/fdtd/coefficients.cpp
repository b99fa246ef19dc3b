#include "compute/fdtd/coefficients.h"

#include <cmath>

namespace fluxarium::fdtd {
namespace {

/// exp(-sigma dt / eps0) through both absorbers of an axis, at each component's own position. The conductivity grows
/// as the cube of the depth, to 3.2 / (Z0 dx) at the wall.
std::vector<float> decayProfile(int thickness, double courant) {
  constexpr double kPeakConductivity = 3.2;
  std::vector<float> decay;
  for (const double offset : {0.0, 0.5}) {
    for (int slot = 0; slot < 2 * thickness; ++slot) {
      const double depth = std::abs(slot + offset - thickness) / thickness;
      decay.push_back(static_cast<float>(std::exp(-kPeakConductivity * courant * depth * depth * depth)));
    }
  }
  return decay;
}

AbsorberAxis axisOf(int cells, int thickness, const Buffer<float>& decay) {
  return {cells, thickness, decay.data(), decay.data() + decay.size() / 2};
}

}  // namespace

Coefficients::Coefficients(Executor& executor, const Domain& domain)
    : domain_{domain}, decayX_{executor}, decayY_{executor}, firstRun_{executor}, runs_{executor} {
  decayX_.assign(decayProfile(domain.absorberCells.x, domain.courant));
  decayY_.assign(decayProfile(domain.absorberCells.y, domain.courant));
}

void Coefficients::setObjects(const std::vector<Object>& objects) {
  media_ = rasterize(domain_, objects);
  firstRun_.assign(media_.firstRun);
  runs_.assign(media_.runs);
}

Grid Coefficients::grid() const {
  return {.layout = {domain_.cells.x, domain_.cells.y},
          .absorberX = axisOf(domain_.cells.x, domain_.absorberCells.x, decayX_),
          .absorberY = axisOf(domain_.cells.y, domain_.absorberCells.y, decayY_),
          .media = {firstRun_.data(), runs_.data()},
          .magneticDrive = static_cast<float>(domain_.timeStep() / (kMu0 * domain_.cell))};
}

}  // namespace fluxarium::fdtd
