#include "compute/reservoir/flow/newton.h"

#include <algorithm>

namespace fluxarium::reservoir {
namespace {

constexpr double kLinearReduction = 1e-3;
constexpr double kDeepestReduction = 1e-6;
/// A solve that gets no further than this is no step towards the solution.
constexpr double kLeastUsefulReduction = 0.5;
/// Up to here, a misfit that grows is a front on its way.
constexpr std::size_t kFreeIterations = 4;

bool isBalanced(const Misfit& misfit, double tolerance, const PerPhase<Slack>& slack) {
  for (int c = 0; c < kPhases; ++c) {
    if (!(misfit.residual[c] >= slack[c].least && misfit.residual[c] <= slack[c].most)) {
      return false;
    }
  }
  return misfit.share <= tolerance;
}

int restlessWell(const std::vector<BoreState>& before, const std::vector<BoreState>& now) {
  for (std::size_t w = 0; w < before.size(); ++w) {
    if (!now[w].isSettled || now[w].control != before[w].control) {
      return static_cast<int>(w);
    }
  }
  return -1;
}

/// When a face's flow turns round, the misfit leaps. A solve that then left as much as there was before the leap could
/// turn it back, for ever.
double reductionFor(const std::vector<double>& misfits) {
  if (misfits.size() <= kFreeIterations || misfits.back() == 0) {
    return kLinearReduction;
  }
  const double leap = std::max(1.0, misfits.back() / misfits[misfits.size() - 2]);
  return std::max(kLinearReduction / leap, kDeepestReduction);
}

/// Whether the misfit is back where it was two iterations ago.
bool goesInCircles(const std::vector<double>& misfits) {
  return misfits.size() > kFreeIterations &&
         std::abs(misfits.back() - misfits[misfits.size() - 3]) < 0.1 * misfits.back();
}

}  // namespace

Attempt converge(Equations& equations, const Numerics& numerics, const PerPhase<Slack>& slack,
                 const std::stop_token& stop) {
  Attempt attempt;
  std::vector<double> misfits;
  bool damps = false;
  while (true) {
    const Misfit misfit = equations.linearize();
    misfits.push_back(misfit.share);
    std::vector<BoreState> bores = equations.bores();
    attempt.worstCell = misfit.worstCell;
    attempt.restlessWell = restlessWell(attempt.bores, bores);
    attempt.bores = std::move(bores);
    // A short step can begin within the tolerance, and would then move nothing.
    if (attempt.iterations > 0 && isBalanced(misfit, numerics.tolerance, slack) &&
        std::ranges::all_of(attempt.bores, &BoreState::isSettled)) {
      attempt.outcome = Attempt::Outcome::Converged;
      return attempt;
    }
    if (attempt.iterations >= numerics.mostIterations || !std::isfinite(misfit.share)) {
      return attempt;
    }
    const LinearOutcome linear = equations.solve(reductionFor(misfits), stop);
    if (stop.stop_requested()) {
      attempt.outcome = Attempt::Outcome::Stopped;
      return attempt;
    }
    ++attempt.iterations;
    attempt.linearIterations += linear.iterations;
    // In a reservoir at rest, the residual is rounding error, which a solve need not be able to reduce.
    const bool isAtRest = std::isfinite(linear.reduction) && misfit.share < 1e-10;
    if (!(linear.reduction <= kLeastUsefulReduction) && !isAtRest) {
      return attempt;
    }
    damps = damps || goesInCircles(misfits);
    equations.update(1, damps);
  }
}

}  // namespace fluxarium::reservoir
