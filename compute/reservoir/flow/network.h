#pragma once

#include <vector>

#include "compute/reservoir/case/case.h"
#include "compute/reservoir/flow/cell_equations.h"
#include "compute/reservoir/linear/linear_solver.h"

namespace fluxarium::reservoir {

/// For each well, the cells that it has a place for in the matrix, in rising order.
using Taps = std::vector<std::vector<int>>;

/// Every connection that the schedule ever makes, so that following it never changes the matrix's shape.
Taps tapsOf(const Case& deck);
/// Those, and the connections of `wells`.
Taps widened(Taps taps, const std::vector<Well>& wells);

/// The linear system of a grid and its wells.
class Network {
public:
  Network(Executor& executor, const Case& deck, const Taps& taps);

  const MatrixView& matrix() const { return matrix_.view(); }
  /// For each slot of the matrix.
  const Link* links() const { return links_.data(); }
  Triple* rightSide() { return rightSide_.data(); }
  const Triple* solution() const { return solution_.data(); }

  LinearOutcome solve(double reduction, const std::stop_token& stop) {
    return solver_.solve(rightSide_.data(), solution_.data(), reduction, stop);
  }

private:
  struct Plan;
  static Plan plan(const Case& deck, const Taps& taps);
  Network(Executor& executor, const Plan& plan);

  BlockMatrix matrix_;
  Buffer<Link> links_;
  Buffer<Triple> rightSide_;
  Buffer<Triple> solution_;
  LinearSolver solver_;
};

}  // namespace fluxarium::reservoir
