#pragma once

#include <optional>
#include <vector>

#include "compute/reservoir/case/phases.h"

// A deck's fluid and rock tables, in SI units, with its several spellings reduced to one. Rs and Rv are in m^3/m^3.
namespace fluxarium::reservoir {

/// Points joined by straight lines; x rises strictly.
struct Curve {
  std::vector<double> x;
  std::vector<double> y;
};

struct PvtRow {
  double at = 0;  ///< A pressure; or in a branch of wet gas, Rv.
  double volumeFactor = 1;
  double viscosity = 0;
};

/// A record of PVTO (Rs, then rising pressures) or PVTG (a pressure, then falling Rv). Its first row is saturated, and
/// may be its only one.
struct PvtBranch {
  double key = 0;
  std::vector<PvtRow> rows;
};

/// A record of PVTW or PVCDO.
struct SlightlyCompressible {
  double pressure = 0;
  double volumeFactor = 1;
  double compressibility = 0;
  double viscosity = 1e-3;
  double viscosibility = 0;
};

/// A phase that is present has one of its descriptions.
struct PvtTables {
  PerPhase<double> surfaceDensity{};
  SlightlyCompressible water;
  std::vector<PvtBranch> liveOil;
  std::vector<PvtRow> deadOil;
  std::optional<SlightlyCompressible> constantOil;
  std::vector<PvtBranch> wetGas;
  std::vector<PvtRow> dryGas;
};

/// Curves of a phase that is absent are empty.
struct SaturationTables {
  Curve krw;   ///< Of Sw. Its first x is the connate water.
  Curve pcow;  ///< Of Sw: po - pw, or with no oil pg - pw.
  Curve krow;  ///< Of So, with water alone.
  Curve krog;  ///< Of So, with gas and connate water.
  Curve krg;   ///< Of Sg.
  Curve pcgo;  ///< Of Sg: pg - po. Empty with no oil.
};

struct Rock {
  double pressure = 0;
  double compressibility = 0;
};

/// One entry for each region of its kind.
struct FluidTables {
  Phases phases;
  std::vector<PvtTables> pvt;
  std::vector<SaturationTables> saturation;
  std::vector<Rock> rock;
};

/// A record of EQUIL, and the tables of depth that go with it.
struct Equilibrium {
  double datumDepth = 0;
  double datumPressure = 0;
  double waterContact = 0;
  double pcAtWaterContact = 0;
  double gasContact = 0;
  double pcAtGasContact = 0;
  int accuracy = 0;  ///< Item 9: 0 for cell centres; otherwise cells are averaged over twice that many slices.
  // Each is a function of depth, or empty. With neither of a pair, the ratio is the saturated one at the gas contact.
  Curve rs;
  Curve bubblePoint;
  Curve rv;
  Curve dewPoint;
};

/// What a cell starts with. A ratio that exceeds the saturated one, or whose other phase is present, stands for the
/// saturated one.
struct InitialCell {
  double pressure = 0;  ///< Of the oil, or with no oil in the deck, of the gas.
  double water = 0;     ///< Saturation.
  double gas = 0;
  double rs = 0;
  double rv = 0;
};

}  // namespace fluxarium::reservoir
