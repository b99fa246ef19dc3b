#include "compute/reservoir/flow/step_length.h"

#include <algorithm>
#include <cmath>

namespace fluxarium::reservoir {
namespace {

/// A PID controller of the change.
double growthForChange(const StepControl& control, double change) {
  const double slack = StepControl::kWantedChange / change;
  if (slack < 1) {
    return slack;
  }
  const double fall = control.lastChange / change;
  const double bend = control.earlierChange * control.earlierChange / (control.lastChange * change);
  return std::pow(fall, 0.075) * std::pow(slack, 0.175) * std::pow(bend, 0.01);
}

double growthForIterations(int iterations) {
  constexpr double kWanted = 8;
  return iterations > kWanted ? kWanted / iterations : 1 + 3.2 * (1 - iterations / kWanted);
}

}  // namespace

double endOfStep(double now, double wanted, double latest, double longest) {
  const double left = latest - now;
  if (left <= std::min(1.05 * wanted, longest * (1 + 1e-9))) {
    return latest;
  }
  return now + (1.5 * wanted > left ? left / 2 : wanted);
}

void StepControl::observe(double length, double change, int iterations, bool wasCut) {
  // A reservoir at rest changes by rounding error, or not at all.
  constexpr double kLeastChange = 1e-20;
  change = std::max(change, kLeastChange);
  next = length * std::min({growthForChange(*this, change), growthForIterations(iterations), wasCut ? 2.0 : 3.0});
  earlierChange = lastChange;
  lastChange = change;
}

}  // namespace fluxarium::reservoir
