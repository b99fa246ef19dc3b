#include "compute/reservoir/deck/cell_volume.h"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <opm/common/utility/numeric/calculateCellVol.hpp>

namespace fluxarium::reservoir {

double volumeOf(const Corners& corners) {
  // The Jacobian is quadratic along each axis, so two Gauss points a side are exact.
  constexpr double kGauss[] = {0.5 - 0.5 * std::numbers::inv_sqrt3, 0.5 + 0.5 * std::numbers::inv_sqrt3};
  glm::dvec3 tangents[3][2][2];
  for (int axis = 0; axis < 3; ++axis) {
    const int u = 1 << ((axis + 1) % 3);
    const int v = 1 << ((axis + 2) % 3);
    const auto edge = [&](int corner) { return corners[corner + (1 << axis)] - corners[corner]; };
    for (int a = 0; a < 2; ++a) {
      for (int b = 0; b < 2; ++b) {
        tangents[axis][a][b] =
            glm::mix(glm::mix(edge(0), edge(u), kGauss[a]), glm::mix(edge(v), edge(u + v), kGauss[a]), kGauss[b]);
      }
    }
  }
  double sum = 0;
  for (int point = 0; point < 8; ++point) {
    const int i = point & 1;
    const int j = (point >> 1) & 1;
    const int k = point >> 2;
    sum += glm::dot(glm::cross(tangents[0][j][k], tangents[1][k][i]), tangents[2][i][j]);
  }
  return std::abs(sum) / 8;
}

}  // namespace fluxarium::reservoir

// Takes the place of OPM's own, which finds the same volume in 6 microseconds: most of the time to read a large deck.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
double calculateCellVol(const std::array<double, 8>& x, const std::array<double, 8>& y,
                        const std::array<double, 8>& z) {
  fluxarium::reservoir::Corners corners;
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    corners[corner] = {x[corner], y[corner], z[corner]};
  }
  return fluxarium::reservoir::volumeOf(corners);
}
