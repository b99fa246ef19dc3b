#pragma once

#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

/// Carries a sine's phase through changes of frequency and steering, so that it never jumps on any element.
struct Oscillator {
  double since = 0;     ///< s: the time of the last change, or at which the source was added.
  double periods = 0;   ///< Completed by then.
  double extraLag = 0;  ///< In periods: how much more an array's `to` end lagged then than it should now. It fades.
};

/// The oscillator to go on with when a source changes from `before` to `after` at `time`.
Oscillator retuned(const Oscillator& oscillator, const Source& before, const Source& after, double time);

/// Likewise for all of a scene's sources, which are known by their names. One that is new starts at `time`.
std::vector<Oscillator> retuned(const std::vector<Oscillator>& oscillators, const std::vector<Source>& before,
                                const std::vector<Source>& after, double time);

/// The Gaussian envelope of a pulse is exp(-((t - peak) / width)^2).
double pulseWidth(const Source& source);

/// From when a pulse is added until it is over.
double pulseLength(const Source& source);

/// The strength of one element of a source at `time`, in the unit of its amplitude.
double signalOf(const Source& source, const Oscillator& oscillator, int element, double time);

}  // namespace fluxarium::fdtd
