#pragma once

#include <span>
#include <vector>

#include "compute/scene/parameter.h"

namespace fluxarium::fdtd {

struct Resonance {
  double frequency = 0;  ///< Hz
  double amplitude = 0;
};

/// Fits damped sinusoids within `band` to a signal sampled every `interval` seconds, by Harminv's filter
/// diagonalisation. Returns those that it is sure of, by rising frequency.
std::vector<Resonance> findResonances(std::span<const double> signal, double interval, Range band);

}  // namespace fluxarium::fdtd
