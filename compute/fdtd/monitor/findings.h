#pragma once

#include "compute/fdtd/monitor/fourier.h"
#include "compute/run/results.h"

// What each kind of monitor makes of its sums. Unless it is to be complete, a table that is costly is left out.
namespace fluxarium::fdtd {

struct Finding {
  Result result;
  /// Values on one linear scale, as many at any time, by whose drift it is judged whether the result has converged.
  std::vector<double> gauge;
};

struct Inquiry {
  const Setup& setup;
  const Monitor& monitor;
  const FourierSums& sums;
  bool complete = false;
};

Finding findFlux(const Inquiry& inquiry);
/// A reflection or a transmission.
Finding findShare(const Inquiry& inquiry);
Finding findCrossSections(const Inquiry& inquiry);
Finding findField(const Inquiry& inquiry);
Finding findFarField(const Inquiry& inquiry);
Finding findScatteringParameters(const Inquiry& inquiry);

/// `traces` has a row for each sample, with a value for each of ringingComponentsOf.
Result findModes(const Setup& setup, const Monitor& monitor, std::span<const float> traces, double interval,
                 bool complete);

/// A ratio that is zero while there is nothing to divide by.
inline double shareOf(double part, double whole) {
  return whole != 0 ? part / whole : 0;
}

inline double decibelsOf(double power) {
  constexpr double kFaintest = 1e-20;
  return 10 * std::log10(std::max(power, kFaintest));
}

}  // namespace fluxarium::fdtd
