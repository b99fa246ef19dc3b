#include "compute/reservoir/flow/step_length.h"

#include <algorithm>
#include <cmath>

#include "compute/reservoir/flow/bore.h"

namespace fluxarium::reservoir {
namespace {

constexpr double kMostGrowth = 3;
/// The share by which the field's pressure should change in a step.
constexpr double kPressureChange = 0.04;
/// The share of a component's likely total that a step may misplace by taking its last rate for the whole of it.
constexpr double kTotalError = 5e-4;
/// A component that makes up less than this share of what is produced is measured against that much.
constexpr double kLeastShare = 0.05;

}  // namespace

double endOfStep(double now, double wanted, double latest, double longest) {
  const double left = latest - now;
  if (left <= std::min(1.05 * wanted, longest * (1 + 1e-9))) {
    return latest;
  }
  return now + (1.5 * wanted > left ? left / 2 : wanted);
}

double growthForConvergence(int iterations, bool wasCut) {
  constexpr double kUsual = 10;
  const double spare = (kUsual - iterations) / kUsual;
  return std::min(spare > 0 ? 1 + 4 * spare : 1 / (1 - spare), wasCut ? 2 : kMostGrowth);
}

double growthForAccuracy(const FieldReport& before, const FieldReport& after, double end, bool keptOrders) {
  double growth = kPressureChange * after.pressure / std::abs(after.pressure - before.pressure);
  PerPhase<double> totals{};
  for (int c = 0; c < kPhases; ++c) {
    totals[c] = after.flows.produced[c] + after.flows.productionRate[c] * std::max(end - after.time, 0.0);
  }
  for (int c = 0; c < kPhases && keptOrders; ++c) {
    const double change = std::abs(after.flows.productionRate[c] - before.flows.productionRate[c]);
    const double error = 0.5 * (after.time - before.time) * change;
    const double total = std::max({totals[c], kLeastShare * bulkOf(totals) / bulkOf(c), 1e-6 * after.inPlace[c]});
    if (error > 0) {
      growth = std::min(growth, std::sqrt(kTotalError * total / error));
    }
  }
  return std::max(growth, kCutFactor);
}

}  // namespace fluxarium::reservoir
