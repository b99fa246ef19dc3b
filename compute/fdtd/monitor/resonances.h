#pragma once

#include <span>
#include <vector>

#include "compute/scene/parameter.h"

namespace fluxarium::fdtd {

struct Resonance {
  double frequency = 0;  ///< Hz
  double quality = 0;
  double amplitude = 0;  ///< At the first sample.
  double error = 0;      ///< Harminv's own measure of how well it fits.
};

/// Fits damped sinusoids within `band` to a signal sampled every `interval` seconds, by Harminv's filter
/// diagonalisation. Returns those that it is sure of, by rising frequency.
std::vector<Resonance> findResonances(std::span<const double> signal, double interval, Range band,
                                      int basisFunctions = 200);

}  // namespace fluxarium::fdtd
