#pragma once

#include "compute/reservoir/flow/equations.h"

namespace fluxarium::reservoir {

/// The range in which a component's residuals must sum to, for the field's mass balance.
struct Slack {
  double least = 0;
  double most = 0;
};

struct Attempt {
  enum class Outcome { Converged, Failed, Stopped };

  Outcome outcome = Outcome::Failed;
  int iterations = 0;
  int linearIterations = 0;
  std::vector<BoreState> bores;
  int worstCell = 0;
  int restlessWell = -1;  ///< One that was still changing its control at the end, if any.
};

/// Newton's method for the step that `equations` has begun.
Attempt converge(Equations& equations, const Numerics& numerics, const PerPhase<Slack>& slack,
                 const std::stop_token& stop);

}  // namespace fluxarium::reservoir
