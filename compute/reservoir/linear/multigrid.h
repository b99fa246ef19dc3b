#pragma once

#include <memory>
#include <vector>

#include "compute/reservoir/linear/ordering.h"
#include "compute/reservoir/linear/program.h"

namespace fluxarium::reservoir {

/// Algebraic multigrid by aggregation, for the pressures. The groups follow from the pattern alone, so a new matrix
/// costs only sums, and there is nothing to save.
class Multigrid {
public:
  Multigrid(Executor& executor, const Pattern& pattern, const Ordering& ordering);
  ~Multigrid();

  /// The first level's, in the order given. The caller fills in the matrix and the right-hand side.
  PressureMatrix matrix();
  double* rightSide();
  const double* solution() const;

  /// The steps that follow a change of the matrix.
  void addSetUp(Program& program);
  void addCycle(Program& program);

private:
  struct Level;

  void addCycle(Program& program, std::size_t depth, double* x);
  void addSolve(Program& program, std::size_t depth);

  std::vector<std::unique_ptr<Level>> levels_;
  Buffer<double> dense_;  ///< Two matrices of the last level's cells. The first ends up as the inverse.
};

}  // namespace fluxarium::reservoir
