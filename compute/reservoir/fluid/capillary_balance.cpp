#include "compute/reservoir/fluid/capillary_balance.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "compute/reservoir/fluid/curve.h"

namespace fluxarium::reservoir {
namespace {

constexpr double kNearEnd = 1e-6;  // Of saturation.

/// `pc`, or zero if it is empty, at `knots` and at both ends of `range`, and no further.
Curve spanning(const Curve& pc, std::vector<double> knots, const Curve& range) {
  if (range.x.empty()) {
    return {};
  }
  std::erase_if(knots, [&](double s) { return s < range.x.front() || s > range.x.back(); });
  knots.push_back(range.x.front());
  knots.push_back(range.x.back());
  std::sort(knots.begin(), knots.end());
  knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
  Curve curve{std::move(knots), {}};
  for (const double s : curve.x) {
    curve.y.push_back(pc.x.empty() ? 0 : interpolate(pc, s));
  }
  return curve;
}

Curve gasAgainstWater(const Curve& pcow, const Curve& pcgo) {
  if (pcgo.x.empty()) {
    return {};
  }
  std::vector<double> knots = pcow.x;
  for (const double sg : pcgo.x) {
    knots.push_back(1 - sg);
  }
  Curve sum = spanning(pcow, std::move(knots), pcow);
  for (std::size_t i = 0; i < sum.x.size(); ++i) {
    sum.y[i] += interpolate(pcgo, 1 - sum.x[i]);
  }
  return sum;
}

/// The saturation of `phase` at which a curve has the value `pc`, or the end that comes nearest.
double invert(const Curve& curve, int phase, double pc) {
  // Far above its contact a phase has the saturation of row `high`, and far below that of row `low`.
  const int last = static_cast<int>(curve.x.size()) - 1;
  int high = phase == kGas ? last : 0;
  int low = last - high;
  if (pc >= curve.y[high]) {
    return curve.x[high];
  }
  if (pc <= curve.y[low]) {
    return curve.x[low];
  }
  while (std::abs(high - low) > 1) {
    const int middle = (high + low) / 2;
    (curve.y[middle] > pc ? high : low) = middle;
  }
  return curve.x[low] + (pc - curve.y[low]) / (curve.y[high] - curve.y[low]) * (curve.x[high] - curve.x[low]);
}

double saturationOf(const Curve& curve, int phase, double pc, bool aboveContact) {
  if (curve.y.front() == curve.y.back()) {
    return aboveContact == (phase == kGas) ? curve.x.back() : curve.x.front();
  }
  return invert(curve, phase, pc);
}

bool isLowest(const Curve& curve, double s) {
  return !curve.x.empty() && s < curve.x.front() + kNearEnd;
}

bool isHighest(const Curve& curve, double s) {
  return !curve.x.empty() && s > curve.x.back() - kNearEnd;
}

}  // namespace

CapillaryBalance::CapillaryBalance(const Phases& phases, const SaturationTables& tables)
    : phases_{phases},
      pcow_{phases.has[kWater] ? spanning(tables.pcow, tables.pcow.x, tables.krw) : Curve{}},
      pcgo_{phases.has[kGas] ? spanning(tables.pcgo, tables.pcgo.x, tables.krg) : Curve{}},
      pcgw_{gasAgainstWater(pcow_, pcgo_)} {}

Balance CapillaryBalance::at(const Equilibrium& record, double depth, const PerPhase<double>& pressures) const {
  return phases_.has[kOil] ? withOil(record, depth, pressures) : withoutOil(record, depth, pressures);
}

Balance CapillaryBalance::withOil(const Equilibrium& record, double depth, const PerPhase<double>& pressures) const {
  Balance balance{.pressure = pressures};
  PerPhase<double>& p = balance.pressure;
  if (phases_.has[kWater]) {
    balance.water = saturationOf(pcow_, kWater, p[kOil] - p[kWater], depth < record.waterContact);
  }
  if (phases_.has[kGas]) {
    balance.gas = saturationOf(pcgo_, kGas, p[kGas] - p[kOil], depth < record.gasContact);
  }
  if (!pcgw_.x.empty() && balance.water + balance.gas > 1) {
    // The two transition zones overlap, and leave no room for oil.
    balance.water = invert(pcgw_, kWater, p[kGas] - p[kWater]);
    balance.gas = 1 - balance.water;
    p[kOil] = p[kGas] - interpolate(pcgo_, balance.gas);
  }

  if (isHighest(pcow_, balance.water)) {
    p[kOil] = p[kWater] + pcow_.y.back();
  } else if (isHighest(pcgo_, balance.gas)) {
    p[kOil] = p[kGas] - pcgo_.y.back();
  }
  if (isLowest(pcgo_, balance.gas)) {
    p[kGas] = p[kOil] + pcgo_.y.front();
  }
  if (isLowest(pcow_, balance.water)) {
    p[kWater] = p[kOil] - pcow_.y.front();
  }
  return balance;
}

Balance CapillaryBalance::withoutOil(const Equilibrium& record, double depth, const PerPhase<double>& pressures) const {
  Balance balance{.pressure = pressures};
  PerPhase<double>& p = balance.pressure;
  balance.water = saturationOf(pcow_, kWater, p[kGas] - p[kWater], depth < record.waterContact);
  balance.gas = 1 - balance.water;
  if (isHighest(pcow_, balance.water)) {
    p[kGas] = p[kWater] + pcow_.y.back();
  } else if (isLowest(pcow_, balance.water)) {
    p[kWater] = p[kGas] - pcow_.y.front();
  }
  return balance;
}

}  // namespace fluxarium::reservoir
