#pragma once

#include "compute/reservoir/case/reports.h"

// How long a time step is.
namespace fluxarium::reservoir {

inline constexpr double kCutFactor = 1.0 / 3;
/// The share of the schedule that the first step under new orders may take: earlier steps say little about it.
inline constexpr double kLongestFreshStep = 0.02;

/// Where a step of about `wanted` from `now` ends, leaving no sliver before `latest`.
double endOfStep(double now, double wanted, double latest, double longest);

/// How many times longer the next step may be, for Newton's method, after one that took `iterations`.
double growthForConvergence(int iterations, bool wasCut);

/// The same, for the error that a step makes in the field's pressure and totals. `end` is that of the schedule. Rates
/// count only if the wells `keptOrders`: a jump that they were told to make is no error.
double growthForAccuracy(const FieldReport& before, const FieldReport& after, double end, bool keptOrders);

}  // namespace fluxarium::reservoir
