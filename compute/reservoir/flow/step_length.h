#pragma once

// How long a time step is. The rule is OPM Flow's: on a coarse grid the error in time can be several per cent, and two
// simulators agree only if they make the same one.
namespace fluxarium::reservoir {

inline constexpr double kCutFactor = 1.0 / 3;

/// Where a step of about `wanted` from `now` ends, leaving no sliver before `latest`.
double endOfStep(double now, double wanted, double latest, double longest);

/// Chooses each step from those before it. A change is the cells' sum of dp^2 in a step, over their sum of p^2.
struct StepControl {
  static constexpr double kWantedChange = 0.1;

  double next = 0;  ///< s; zero before the first step.
  double lastChange = kWantedChange;
  double earlierChange = kWantedChange;

  void observe(double length, double change, int iterations, bool wasCut);
};

}  // namespace fluxarium::reservoir
