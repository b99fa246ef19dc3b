#pragma once

#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "compute/device/buffer.h"
#include "compute/reservoir/linear/krylov_kernels.h"

namespace fluxarium::reservoir {

/// Each is called as `kernel(i)`, or is a SummingKernel.
using LinearKernel = std::variant<SumEntries, Relax<true>, Relax<false>, FindLeftover, Damp, DampZero, FindRemainder,
                                  Restrict, Prolong, WeighFirst, DeductFirst, WeighSecond, SpreadRow, Eliminate,
                                  ApplyInverse, CopyRow, FactorRow, SweepForward, SweepBack, FindResidual, Normalize,
                                  TakeDirection, StartBasis, Project, Orthogonalize, AddDirections>;

/// Called as `kernel(i, sums)` for each item, and then once as `kernel.finish(sums)`.
template <class Kernel>
concept SummingKernel = requires(const Kernel& kernel, const Sums& sums) {
  kernel.finish(sums);
};

/// A kernel, for the items from `begin` up to `end`.
struct LinearStep {
  LinearKernel kernel;
  int begin = 0;
  int end = 0;
};

/// Steps that are listed once and run many times. A multigrid cycle has hundreds, most too small to repay a launch or
/// the waking of threads. So a CPU runs them all in one parallel region, and a GPU as one graph, in which a single
/// block takes each run of small steps.
class Program {
public:
  explicit Program(Executor& executor) : executor_{&executor} {}

  /// All steps are added before the first run.
  void add(int begin, int end, const LinearKernel& kernel);
  void run();

private:
  Executor* executor_;
  std::vector<LinearStep> steps_;
  std::function<void()> launch_;
};

/// Returns what queues the steps. Only a build with CUDA defines it.
std::function<void()> buildCudaGraph(Executor& executor, std::span<const LinearStep> steps);

}  // namespace fluxarium::reservoir
