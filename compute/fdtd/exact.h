#pragma once

#include <complex>
#include <glm/vec2.hpp>
#include <vector>

// Closed-form answers. Phasors vary as exp(-i w t).
namespace fluxarium::fdtd {

/// Ez at `distance` from a line current of 1 A in vacuum: -(w mu0 / 4) H0(k r).
std::complex<double> lineCurrentField(double frequency, double distance);

struct CavityMode {
  int m = 0;  ///< Half waves along x.
  int n = 0;
  double frequency = 0;      ///< Hz, of the continuous box.
  double gridFrequency = 0;  ///< Hz, of the Yee grid itself.
};

/// The `count` lowest TM modes of an empty metal rectangle.
std::vector<CavityMode> cavityModes(glm::dvec2 size, double cell, double courant, int count);

}  // namespace fluxarium::fdtd
