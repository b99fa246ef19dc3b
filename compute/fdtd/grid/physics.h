#pragma once

#include <cstddef>

#include "compute/fdtd/grid/grid.h"

// The equations of one step, for one cell. Every path, on every device, is made of these. H is half a step behind E.
namespace fluxarium::fdtd {

/// A difference across a cell of the convolutional PML, with kappa = 1 and alpha = 0. There the recursion
/// psi' = b psi + (b - 1) d gives d + psi' = b (psi + d). With a `decay` of 1 and no memory it returns `difference`.
HOST_DEVICE float stretch(float difference, float decay, float& memory) {
  const float stretched = decay * (memory + difference);
  memory = stretched - difference;
  return stretched;
}

/// mu0 dH/dt = -curl E. A curl is in differences across a cell.
HOST_DEVICE float nextH(float h, float curlE, float magneticDrive) {
  return multiplyAdd(-magneticDrive, curlE, h);
}

/// eps dE/dt + sigma E = curl H
HOST_DEVICE float nextE(float e, float curlH, float keep, float drive) {
  return multiplyAdd(drive, curlH, keep * e);
}

/// What one end of an edge adds to its E, from the curls along the two edges of another axis that meet there.
HOST_DEVICE float coupled(float coupling, float curlBefore, float curlAfter) {
  return coupling * (curlBefore + curlAfter);
}

/// An exponential running mean of a square.
HOST_DEVICE float nextMeanSquare(float mean, float value, float weight) {
  return multiplyAdd(weight, multiplyAdd(value, value, -mean), mean);
}

/// A pole of a material's susceptibility, stepped by the trapezoidal rule, which is stable for any pole. In a step its
/// polarization P (over eps0) gains  fromCurrent * J - fromPolarization * P + fromField * (the mean of E),  where J is
/// dt dP/dt. The last term acts like a conductivity, and is part of the cell's Medium.
struct PoleStep {
  float fromCurrent = 0;
  float fromPolarization = 0;
  float fromField = 0;

  bool operator==(const PoleStep&) const = default;
};

/// One component of a stored cell, on which a source acts or which a probe reads.
struct Site {
  int i = 0;
  int j = 0;
  int k = 0;
  Component component = Component::Ez;
  bool hard = false;
};

HOST_DEVICE float kicked(float field, float kick, bool hard) {
  return hard ? kick : field + kick;
}

/// Some steps to take, with what the sources give and room for what the probes read in each. H is kicked before a step,
/// and E after it.
struct Batch {
  int steps = 0;
  const float* kicks = nullptr;  ///< By site and step.
  float* readings = nullptr;     ///< Likewise, after the step; null if nothing is read.
  bool kicksMagnetic = false;    ///< Whether any H is kicked.
  float* meanSquare = nullptr;   ///< Of Ez on a TM grid, laid out like it; null if no mean is kept.
  float meanWeight = 0;

  /// The field at a site once the sources have acted on it.
  HOST_DEVICE float kick(float field, int site, bool hard, int step) const {
    return kicked(field, kicks[static_cast<std::size_t>(site) * steps + step], hard);
  }

  HOST_DEVICE void record(int site, int step, float field) const {
    if (readings != nullptr) {
      readings[static_cast<std::size_t>(site) * steps + step] = field;
    }
  }
};

}  // namespace fluxarium::fdtd
