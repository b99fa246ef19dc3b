#pragma once

#include "compute/fdtd/grid.h"

// The equations of one step, for one cell. Every path, on every device, is made of these.
namespace fluxarium::fdtd {

/// A difference across a cell of the convolutional PML, with kappa = 1 and alpha = 0. There the recursion
/// psi' = b psi + (b - 1) d gives d + psi' = b (psi + d). With a `decay` of 1 and no memory it returns `difference`.
HOST_DEVICE float stretch(float difference, float decay, float& memory) {
  const float stretched = decay * (memory + difference);
  memory = stretched - difference;
  return stretched;
}

/// mu0 dHx/dt = -dEz/dy
HOST_DEVICE float nextHx(float hx, float ezAlongY, float magneticDrive) {
  return multiplyAdd(-magneticDrive, ezAlongY, hx);
}

/// mu0 dHy/dt = dEz/dx
HOST_DEVICE float nextHy(float hy, float ezAlongX, float magneticDrive) {
  return multiplyAdd(magneticDrive, ezAlongX, hy);
}

/// eps dEz/dt + sigma Ez = dHy/dx - dHx/dy
HOST_DEVICE float nextEz(float ez, float hyAlongX, float hxAlongY, float keep, float drive) {
  return multiplyAdd(drive, hyAlongX - hxAlongY, keep * ez);
}

/// An exponential running mean of Ez^2.
HOST_DEVICE float nextMeanSquare(float mean, float ez, float weight) {
  return multiplyAdd(weight, multiplyAdd(ez, ez, -mean), mean);
}

/// A node at which a source acts or a probe reads.
struct Site {
  int i = 0;
  int j = 0;
  bool hard = false;
};

/// The fields of a site's cell after a step.
struct SiteReading {
  float ez;
  float hx;
  float hy;
};

/// Some steps to take, with what the sources give and room for what the probes read in each.
struct Batch {
  int steps = 0;
  int stride = 0;                   ///< Between sites in both arrays; a multiple of kHalo.
  const float* kicks = nullptr;     ///< V/m, by site and step.
  SiteReading* readings = nullptr;  ///< By site and step, for the first `readSites`.
  int readSites = 0;
  float* meanSquare = nullptr;  ///< Laid out like Ez; null if no mean is kept.
  float meanWeight = 0;

  /// Ez at a site once the sources have acted on it.
  HOST_DEVICE float kick(float ez, int site, bool hard, int step) const {
    const float value = kicks[static_cast<std::size_t>(site) * stride + step];
    return hard ? value : ez + value;
  }

  HOST_DEVICE void record(int site, int step, SiteReading reading) const {
    if (site < readSites) {
      readings[static_cast<std::size_t>(site) * stride + step] = reading;
    }
  }
};

}  // namespace fluxarium::fdtd
