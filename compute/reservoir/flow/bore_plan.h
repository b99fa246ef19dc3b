#pragma once

#include <vector>

#include "compute/reservoir/flow/bore.h"
#include "compute/reservoir/flow/network.h"
#include "compute/reservoir/flow/settled_cells.h"

// From what wells are told to do, to what kernels need of them.
namespace fluxarium::reservoir {

/// Turns surface volumes into reservoir volumes at the field's mean pressure and ratios.
struct Voidage {
  const FluidView* fluid = nullptr;  ///< On the host.
  const Grid* grid = nullptr;
  WeightedState mean;

  /// For each component. What a well injects is taken to be pure.
  PerPhase<double> weightsFor(const Well& well) const;
  /// Of `volumes`, none negative. Unlike the weights, it allows for oil or gas that is leaner than the field's.
  double of(const Well& well, const PerPhase<double>& volumes) const;
};

struct BorePlan {
  std::vector<Bore> bores;
  std::vector<Perforation> perforations;
};

BorePlan planBores(const std::vector<Well>& wells, const Taps& taps, const Voidage& voidage);

}  // namespace fluxarium::reservoir
