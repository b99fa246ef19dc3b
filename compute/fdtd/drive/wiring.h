#pragma once

#include "compute/fdtd/drive/mix.h"
#include "compute/fdtd/matter/coefficients.h"

namespace fluxarium::fdtd {

/// A source's signal, as some of its kicks need it.
struct Channel {
  int source = 0;
  int element = 0;
  double intoStep = 0;   ///< When in each step it is taken.
  bool isAhead = false;  ///< By a quarter of a period.

  bool operator==(const Channel&) const = default;
};

/// Weighted sums, one after another.
struct Sums {
  std::vector<int> firstTerm{0};
  std::vector<Term> terms;

  int count() const { return static_cast<int>(firstTerm.size()) - 1; }
  void close() { firstTerm.push_back(static_cast<int>(terms.size())); }
};

/// How sources and probes connect to the grid. The rows of signals are the IncidentLine::fields of each plane wave, and
/// then the channels.
struct Wiring {
  std::vector<Site> sites;  ///< In the order that steppers need, and no two alike.
  int lineRows = 0;
  std::vector<Channel> channels;
  Sums kicks;   ///< By site, over signals.
  Sums probes;  ///< Over sites.
  bool kicksMagnetic = false;
};

Wiring wire(const Setup& setup, const Coefficients& coefficients);

}  // namespace fluxarium::fdtd
