#pragma once

#include "compute/reservoir/linear/multigrid.h"

namespace fluxarium::reservoir {

/// Constrained pressure residual (CPR): a multigrid cycle finds the pressures, and block DILU smooths what they leave.
class Preconditioner {
public:
  Preconditioner(Executor& executor, const Pattern& pattern, const BlockMatrix& matrix);

  const PreconditionerPorts& ports() const { return ports_; }
  const SmootherView& smoother() const { return smoother_; }
  const int* placeOfRow() const { return placeOfRow_.data(); }

  /// Reads the matrix anew.
  void setUp() { setUp_.run(); }
  /// It is not linear in its input.
  void apply() { apply_.run(); }

private:
  Preconditioner(Executor& executor, const Pattern& pattern, const BlockMatrix& matrix, const Ordering& ordering);

  Multigrid multigrid_;
  Buffer<int> placeOfRow_;
  Buffer<int> slotOf_;
  Buffer<float> blocks_;
  Buffer<SingleBlock> inverses_;
  Buffer<Single> pressureSums_;
  Buffer<Single> smoothed_;
  Buffer<Single> partImage_;
  SmootherView smoother_;
  PreconditionerPorts ports_;
  Program setUp_;
  Program apply_;
};

}  // namespace fluxarium::reservoir
