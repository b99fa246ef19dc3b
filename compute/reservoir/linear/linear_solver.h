#pragma once

#include <memory>
#include <stop_token>

#include "compute/reservoir/linear/block_matrix.h"

namespace fluxarium::reservoir {

struct LinearOutcome {
  int iterations = 0;
  double reduction = 1;  ///< Of the residual's norm. Not finite if the matrix is singular or holds no numbers.
};

/// Solves the systems of one Pattern. The first unknown of each row is a pressure, and its first equation a balance of
/// volume in which the row's other unknowns count for little; the other equations are of a like size.
///
/// A solution depends on that call's matrix and right-hand side alone, and not on the number of threads.
class LinearSolver {
public:
  /// The matrix must outlive it.
  LinearSolver(Executor& executor, const Pattern& pattern, const BlockMatrix& matrix);
  ~LinearSolver();

  /// Starts from zero, and goes on until the residual has fallen by `reduction`, progress ends, or it is asked to
  /// stop. Both vectors lie in the executor's memory, a Triple for each row.
  LinearOutcome solve(const Triple* rightSide, Triple* solution, double reduction, const std::stop_token& stop);

private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fluxarium::reservoir
