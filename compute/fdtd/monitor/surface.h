#pragma once

#include "compute/fdtd/drive/guided_mode.h"
#include "compute/fdtd/monitor/fourier.h"

namespace fluxarium::fdtd {

/// The phasors on a monitor's surface, in the order of watchesOf.
struct SurfaceField {
  std::vector<Sheet> sheets;
  Phasors values;

  /// The mean power along the sheets' facing: W, or on a flat grid W/m. The grid conserves it exactly.
  double power(const Domain& domain) const;
  /// Of a line across a guide: the power in `mode` that goes against its axis, and that which goes along it.
  std::array<double, 2> powerIn(const GuidedMode& mode, const Domain& domain) const;

  SurfaceField operator-(const SurfaceField& other) const;
};

/// What a surface sees of the scene, and of the wave alone that falls on it.
struct LitSurface {
  SurfaceField total;
  SurfaceField incident;  ///< Empty if it is not known.
  double intensity = 0;   ///< Of a plane wave, W/m^2.
  double amplitude = 0;   ///< Likewise, V/m.
};

LitSurface litSurfaceOf(const Setup& setup, const Monitor& monitor, const Spectrum& spectrum);

}  // namespace fluxarium::fdtd
