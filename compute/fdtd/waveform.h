#pragma once

#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

/// Counts a sine's periods through changes of frequency, so that its phase never jumps.
struct Oscillator {
  double since = 0;    ///< s: when the present frequency began.
  double periods = 0;  ///< Completed by then.

  double periodsAt(double time, double frequency) const { return periods + frequency * (time - since); }
};

/// The Gaussian envelope of a pulse is exp(-((t - peak) / width)^2).
double pulseWidth(const Source& source);

/// The strength of one element of a source at `time`, in the unit of its amplitude.
double signalOf(const Source& source, const Oscillator& oscillator, int element, double time);

}  // namespace fluxarium::fdtd
