#pragma once

#include "compute/fdtd/media.h"
#include "compute/fdtd/mix_kicks.h"
#include "compute/fdtd/physics.h"

namespace fluxarium::fdtd {

/// How sources and probes connect to the grid. A channel is one element of one source, counted in the scene's order.
struct Wiring {
  std::vector<Site> sites;  ///< No two on one node. Those that probes read come first.
  int readSites = 0;
  int channels = 0;
  /// A site's kick is the sum of its terms, over channels; the weights are V/m for a unit of signal.
  std::vector<int> firstKickTerm;
  std::vector<Term> kickTerms;
  /// A probe's value is the sum of its terms, over sites.
  std::vector<std::vector<Term>> probeTerms;
};

Wiring wire(const Setup& setup, const Media& media);

}  // namespace fluxarium::fdtd
