#pragma once

#include "compute/device/host_device.h"
#include "compute/reservoir/case/phases.h"

// The form in which kernels read a deck's tables: pieces that hold their own slopes, so that none need divide.
namespace fluxarium::reservoir {

/// Consecutive pieces of an array, by rising `x`.
struct Run {
  int first = 0;
  int count = 0;
};

/// The last piece that starts at or before x, or else the first. The run is not empty.
template <class Piece>
HOST_DEVICE const Piece& pieceAt(const Piece* pieces, Run run, double x) {
  int found = run.first;
  for (int left = run.count; left > 1; left -= left >> 1) {
    const int middle = found + (left >> 1);
    found = pieces[middle].x <= x ? middle : found;
  }
  return pieces[found];
}

/// A function's value and slope at one point.
struct Tangent {
  double value = 0;
  double slope = 0;

  HOST_DEVICE Tangent movedBy(double distance) const { return {multiplyAdd(slope, distance, value), slope}; }
};

/// A straight piece of a curve.
struct Segment {
  double x = 0;
  Tangent y;
};

/// A function of saturation, which is constant beyond its ends.
struct BoundedCurve {
  Run segments;
  double lowest = 0;
  double highest = 0;
  double valueAtHighest = 0;
};

/// A straight piece of a PVT table.
struct Patch {
  double x = 0;
  Tangent b;
  Tangent bOverViscosity;
  // In a Strip, what those two gain for each unit of its `x`.
  Tangent bGain;
  Tangent bOverViscosityGain;
};

/// What lies between two branches of PVTO or PVTG. The patches of oil run along the pressure above the bubble point,
/// and those of gas along Rv as a share of the saturated Rv.
struct Strip {
  double x = 0;       ///< The first branch's Rs, or for gas its pressure.
  Tangent saturated;  ///< The bubble point, or for gas the saturated Rv.
  Run patches;
};

/// scale * (1 + x + x^2 / 2), where x = rate * (p - pressure).
struct Swelling {
  double pressure = 0;
  double rate = 0;
  double scale = 1;

  HOST_DEVICE Tangent at(double p) const {
    const double x = rate * (p - pressure);
    return {scale * multiplyAdd(x, multiplyAdd(x, 0.5, 1.0), 1.0), scale * rate * (1 + x)};
  }
};

/// A phase has strips if it holds the other hydrocarbon, or else patches, or else swells.
struct PackedPhase {
  Run strips;
  Run patches;
  Run saturatedRatio;  ///< Segments of pressure. Empty if it holds no other.
  Swelling b;
  Swelling bOverViscosity;
};

struct PackedPvt {
  PerPhase<double> surfaceDensity{};
  PackedPhase water;
  PackedPhase oil;
  PackedPhase gas;
};

/// As SaturationTables. An empty curve is zero.
struct PackedSaturation {
  BoundedCurve krw;
  BoundedCurve pcow;
  BoundedCurve krow;
  BoundedCurve krog;
  BoundedCurve krg;
  BoundedCurve pcgo;
};

}  // namespace fluxarium::reservoir
