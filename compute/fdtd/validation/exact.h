#pragma once

#include <complex>
#include <vector>

#include "compute/fdtd/grid/domain.h"

// Closed-form answers, in vacuum. Phasors vary as exp(-i w t), and permittivities are relative.
namespace fluxarium::fdtd {

/// Ez at `distance` from a line current of 1 A: -(w mu0 / 4) H0(k r).
std::complex<double> lineCurrentField(double frequency, double distance);

struct CavityMode {
  glm::ivec3 halfWaves{0};
  double frequency = 0;      ///< Hz, of the continuous box.
  double gridFrequency = 0;  ///< Hz, of the Yee grid itself.
};

/// The `count` lowest frequencies of a domain with metal walls and nothing in it.
std::vector<CavityMode> cavityModes(const Domain& domain, int count);

/// Shares of the power that falls square on a slab.
struct SlabShares {
  double reflection = 0;
  double transmission = 0;
};
SlabShares slabShares(std::complex<double> permittivity, double thickness, double frequency);

/// What a lossless cylinder or sphere scatters of a plane wave, by Mie's series.
struct Scatterer {
  Polarization polarization;  ///< Full for a sphere.
  double radius = 0;
  double permittivity = 1;

  /// A cylinder's is a width.
  double crossSection(double frequency) const;
  /// A cylinder's bistatic width, at an angle from straight on.
  double width(double frequency, double angle) const;
  /// A sphere's radar cross-section.
  double backscatter(double frequency) const;
};

}  // namespace fluxarium::fdtd
