#include "compute/reservoir/fluid/fluid_column.h"

#include <algorithm>
#include <cmath>

#include "compute/reservoir/fluid/curve.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kIntervals = 2000;
constexpr double kLeastHeight = 1;  // m
/// A contact may be put far outside the reservoir to be rid of it. On the way there, tables are read no further than
/// from zero to this, so that no density runs away.
constexpr double kMostPressure = 1e4 * kBar;

int phaseAtDatum(const Phases& phases, const Equilibrium& record) {
  if (phases.has[kWater] && record.datumDepth > record.waterContact) {
    return kWater;
  }
  return !phases.has[kOil] || (phases.has[kGas] && record.datumDepth < record.gasContact) ? kGas : kOil;
}

}  // namespace

FluidColumn::FluidColumn(const FluidView& fluid, int pvtRegion, const Equilibrium& record, double top, double bottom)
    : fluid_{fluid},
      pvtRegion_{pvtRegion},
      record_{&record},
      top_{top},
      spacing_{std::max(bottom - top, kLeastHeight) / kIntervals} {
  const PerPhase<Level> known = anchors();
  for (int phase = 0; phase < kPhases; ++phase) {
    if (fluid.phases.has[phase]) {
      pressures_[phase] = tabulate(phase, known[phase]);
    }
  }
}

PerPhase<double> FluidColumn::pressuresAt(double depth) const {
  const double position = (depth - top_) / spacing_;
  const int above = std::clamp(static_cast<int>(position), 0, kIntervals - 1);
  const double t = position - above;
  PerPhase<double> pressures{};
  for (int phase = 0; phase < kPhases; ++phase) {
    if (fluid_.phases.has[phase]) {
      // The cubic with the right values and gradients at both ends.
      const Tangent upper = pressures_[phase][above];
      const Tangent lower = pressures_[phase][above + 1];
      const double rise = lower.value - upper.value;
      const double bow = (1 - t) * (upper.slope * spacing_ - rise) + t * (rise - lower.slope * spacing_);
      pressures[phase] = upper.value + t * (rise + (1 - t) * bow);
    }
  }
  return pressures;
}

double FluidColumn::saturatedRatio(int phase, double pressure) const {
  if (phase == kWater) {
    return 0;
  }
  return phase == kOil ? fluid_.saturatedRs(pvtRegion_, pressure) : fluid_.saturatedRv(pvtRegion_, pressure);
}

double FluidColumn::ratio(int phase, double depth, double pressure) const {
  const Curve& given = phase == kOil ? record_->rs : record_->rv;
  if (!given.x.empty()) {
    return std::min(interpolate(given, depth), saturatedRatio(phase, pressure));
  }
  const Curve& saturationPressure = phase == kOil ? record_->bubblePoint : record_->dewPoint;
  if (!saturationPressure.x.empty()) {
    return saturatedRatio(phase, std::min(interpolate(saturationPressure, depth), pressure));
  }
  const double atContact = record_->datumPressure + (phase == kGas ? record_->pcAtGasContact : 0);
  return std::min(saturatedRatio(phase, atContact), saturatedRatio(phase, pressure));
}

/// The datum fixes the phase in whose zone it lies, and each contact passes that on to the phase beyond.
PerPhase<FluidColumn::Level> FluidColumn::anchors() const {
  const Equilibrium& record = *record_;
  const Phases& phases = fluid_.phases;
  const int first = phaseAtDatum(phases, record);
  const int aboveWater = phases.has[kOil] ? kOil : kGas;
  PerPhase<Level> known{};
  known[first] = {record.datumDepth, record.datumPressure};
  const auto cross = [&](int from, int to, double contact, double jump) {
    known[to] = {contact, follow(from, known[from], contact, kIntervals).pressure + jump};
  };
  if (first == kWater) {
    cross(kWater, aboveWater, record.waterContact, record.pcAtWaterContact);
  }
  if (phases.has[kOil] && first == kGas) {
    cross(kGas, kOil, record.gasContact, -record.pcAtGasContact);
  } else if (phases.has[kOil] && phases.has[kGas]) {
    cross(kOil, kGas, record.gasContact, record.pcAtGasContact);
  }
  if (phases.has[kWater] && first != kWater) {
    cross(aboveWater, kWater, record.waterContact, -record.pcAtWaterContact);
  }
  return known;
}

double FluidColumn::gradient(int phase, Level level) const {
  const double pressure = std::clamp(level.pressure, 0.0, kMostPressure);
  const PerPhase<double> surface = fluid_.surfaceDensity(pvtRegion_);
  if (phase == kWater) {
    return kGravity * surface[kWater] * fluid_.water(pvtRegion_, pressure).b;
  }
  const double held = ratio(phase, level.depth, pressure);
  const double density = phase == kOil
                             ? (surface[kOil] + held * surface[kGas]) * fluid_.oil(pvtRegion_, pressure, held).b
                             : (surface[kGas] + held * surface[kOil]) * fluid_.gas(pvtRegion_, pressure, held).b;
  return kGravity * std::max(density, 0.0);
}

/// Integrates dp/dz = rho g by the classical Runge-Kutta method.
FluidColumn::Level FluidColumn::follow(int phase, Level from, double depth, int steps) const {
  const double h = (depth - from.depth) / steps;
  double p = from.pressure;
  for (int step = 0; step < steps; ++step) {
    const double z = from.depth + step * h;
    const double k1 = gradient(phase, {z, p});
    const double k2 = gradient(phase, {z + h / 2, p + h / 2 * k1});
    const double k3 = gradient(phase, {z + h / 2, p + h / 2 * k2});
    const double k4 = gradient(phase, {z + h, p + h * k3});
    p += h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
  }
  return {depth, p};
}

std::vector<Tangent> FluidColumn::tabulate(int phase, Level anchor) const {
  const auto depthOf = [this](int node) { return top_ + node * spacing_; };
  const int nearest = static_cast<int>(std::clamp((anchor.depth - top_) / spacing_, 0.0, double{kIntervals}));
  const Level start = follow(phase, anchor, depthOf(nearest), kIntervals);
  std::vector<Tangent> table(kIntervals + 1);
  for (const int way : {-1, 1}) {
    Level level = start;
    for (int node = nearest; node >= 0 && node <= kIntervals; node += way) {
      level = follow(phase, level, depthOf(node), 1);
      table[node] = {level.pressure, gradient(phase, level)};
    }
  }
  return table;
}

}  // namespace fluxarium::reservoir
