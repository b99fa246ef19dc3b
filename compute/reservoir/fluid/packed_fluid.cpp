#include "compute/reservoir/fluid/packed_fluid.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <string>

#include "compute/reservoir/fluid/curve.h"
#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {
namespace {

template <class Piece>
Run append(std::vector<Piece>& all, const std::vector<Piece>& more) {
  const Run run{static_cast<int>(all.size()), static_cast<int>(more.size())};
  all.insert(all.end(), more.begin(), more.end());
  return run;
}

/// Where each segment starts. A single point is one segment.
std::vector<double> startsOf(const Curve& curve) {
  return {curve.x.begin(), curve.x.end() - (curve.x.size() > 1 ? 1 : 0)};
}

Run addSegments(PackedFluid& packed, const Curve& curve) {
  std::vector<Segment> segments;
  for (const double x : startsOf(curve)) {
    segments.push_back({x, extrapolate(curve, x)});
  }
  return append(packed.segments, segments);
}

BoundedCurve addBounded(PackedFluid& packed, const Curve& curve, const std::string& name) {
  checkCurve(curve, name);
  if (curve.x.empty()) {
    return {.segments = append(packed.segments, {Segment{}})};
  }
  const bool flat = std::equal(curve.y.begin() + 1, curve.y.end(), curve.y.begin());
  const Run segments = addSegments(packed, flat ? Curve{{curve.x.front()}, {curve.y.front()}} : curve);
  return {segments, curve.x.front(), curve.x.back(), curve.y.back()};
}

PackedSaturation packSaturation(PackedFluid& packed, const SaturationTables& tables, const std::string& where) {
  const auto add = [&](const Curve& curve, const char* name, bool needed) {
    if (needed && curve.x.empty()) {
      throw InputError{where + name + " is missing"};
    }
    return addBounded(packed, needed ? curve : Curve{}, where + name);
  };
  const PerPhase<bool>& has = packed.phases.has;
  return {.krw = add(tables.krw, "krw", has[kWater]),
          .pcow = addBounded(packed, tables.pcow, where + "the water's capillary pressure"),
          .krow = add(tables.krow, "krow", has[kOil] && has[kWater]),
          .krog = add(tables.krog, "krog", has[kOil] && has[kGas]),
          .krg = add(tables.krg, "krg", has[kGas]),
          .pcgo = addBounded(packed, tables.pcgo, where + "the gas's capillary pressure")};
}

void checkPositive(double volumeFactor, double viscosity, const std::string& name) {
  if (!(volumeFactor > 0 && viscosity > 0 && std::isfinite(volumeFactor * viscosity))) {
    throw InputError{name + " needs volume factors and viscosities above zero"};
  }
}

PackedPhase packSwelling(const SlightlyCompressible& fluid, const std::string& name) {
  checkPositive(fluid.volumeFactor, fluid.viscosity, name);
  PackedPhase phase;
  phase.b = {fluid.pressure, fluid.compressibility, 1 / fluid.volumeFactor};
  phase.bOverViscosity = {fluid.pressure, fluid.compressibility - fluid.viscosibility,
                          1 / (fluid.volumeFactor * fluid.viscosity)};
  return phase;
}

/// The two curves of rows whose `at` rises.
Pvt<Curve> curvesOf(const std::vector<PvtRow>& rows, const std::string& name) {
  Pvt<Curve> curves;
  for (const PvtRow& row : rows) {
    checkPositive(row.volumeFactor, row.viscosity, name);
    curves.b.x.push_back(row.at);
    curves.b.y.push_back(1 / row.volumeFactor);
    curves.bOverViscosity.y.push_back(1 / (row.volumeFactor * row.viscosity));
  }
  curves.bOverViscosity.x = curves.b.x;
  checkCurve(curves.b, name);
  return curves;
}

PackedPhase packPure(PackedFluid& packed, const std::vector<PvtRow>& rows, const std::string& name) {
  const Pvt<Curve> curves = curvesOf(rows, name);
  std::vector<Patch> patches;
  for (const double x : startsOf(curves.b)) {
    patches.push_back({x, extrapolate(curves.b, x), extrapolate(curves.bOverViscosity, x), {}, {}});
  }
  PackedPhase phase;
  phase.patches = append(packed.patches, patches);
  return phase;
}

/// A branch of one row takes the steps, and the relative changes, of the next that has more.
std::vector<PvtBranch> completed(std::vector<PvtBranch> branches, const std::string& name) {
  if (branches.size() < 2) {
    throw InputError{name + " needs at least two records"};
  }
  if (branches.back().rows.size() < 2) {
    throw InputError{name + " needs undersaturated rows in its last record"};
  }
  for (std::size_t i = branches.size() - 1; i-- > 0;) {
    std::vector<PvtRow>& rows = branches[i].rows;
    if (rows.empty()) {
      throw InputError{name + " has no rows in record " + std::to_string(i + 1)};
    }
    if (rows.size() > 1) {
      continue;
    }
    const PvtRow own = rows.front();
    const std::vector<PvtRow>& model = branches[i + 1].rows;
    for (std::size_t k = 1; k < model.size(); ++k) {
      rows.push_back({own.at + (model[k].at - model[0].at),
                      own.volumeFactor * model[k].volumeFactor / model[0].volumeFactor,
                      own.viscosity * model[k].viscosity / model[0].viscosity});
    }
  }
  return branches;
}

/// A branch as a function of the position along a Strip.
Pvt<Curve> alongStrip(const PvtBranch& branch, int phase, const std::string& name) {
  std::vector<PvtRow> rows = branch.rows;
  const double saturated = rows.front().at;
  if (saturated < 0) {
    throw InputError{name + " starts below zero"};
  }
  if (phase == kGas && saturated == 0) {
    return curvesOf({rows.front()}, name);  // Any share of nothing is nothing.
  }
  for (PvtRow& row : rows) {
    row.at = phase == kGas ? row.at / saturated : row.at - saturated;
  }
  if (phase == kGas) {
    std::reverse(rows.begin(), rows.end());
  }
  return curvesOf(rows, name);
}

/// They break wherever either branch does, so that one search serves both.
std::vector<Patch> patchesBetween(const Pvt<Curve>& first, const Pvt<Curve>& second, double width) {
  const std::vector<double> firstStarts = startsOf(first.b);
  const std::vector<double> secondStarts = startsOf(second.b);
  std::vector<double> starts;
  std::set_union(firstStarts.begin(), firstStarts.end(), secondStarts.begin(), secondStarts.end(),
                 std::back_inserter(starts));
  const auto gain = [width](Tangent from, Tangent to) {
    return Tangent{(to.value - from.value) / width, (to.slope - from.slope) / width};
  };
  std::vector<Patch> patches;
  for (const double x : starts) {
    const Tangent b = extrapolate(first.b, x);
    const Tangent bOverViscosity = extrapolate(first.bOverViscosity, x);
    patches.push_back({x, b, bOverViscosity, gain(b, extrapolate(second.b, x)),
                       gain(bOverViscosity, extrapolate(second.bOverViscosity, x))});
  }
  return patches;
}

PackedPhase packMixture(PackedFluid& packed, const std::vector<PvtBranch>& given, int phase, const std::string& name) {
  const std::vector<PvtBranch> branches = completed(given, name);
  Curve saturated;
  std::vector<Pvt<Curve>> curves(branches.size());
  // From the last, so that a fault is named in its own record and not in one that has borrowed it.
  for (std::size_t i = branches.size(); i-- > 0;) {
    curves[i] = alongStrip(branches[i], phase, name + " record " + std::to_string(i + 1));
  }
  for (const PvtBranch& branch : branches) {
    saturated.x.push_back(branch.key);
    saturated.y.push_back(branch.rows.front().at);
  }
  checkCurve(saturated, name);
  const Curve ratioByPressure = phase == kGas ? saturated : Curve{saturated.y, saturated.x};
  checkCurve(ratioByPressure, name);

  std::vector<Strip> strips;
  for (std::size_t i = 0; i + 1 < branches.size(); ++i) {
    const double x = saturated.x[i];
    const Run patches = append(packed.patches, patchesBetween(curves[i], curves[i + 1], saturated.x[i + 1] - x));
    strips.push_back({x, extrapolate(saturated, x), patches});
  }
  PackedPhase result;
  result.strips = append(packed.strips, strips);
  if (phase == kGas ? packed.phases.vaporisedOil : packed.phases.dissolvedGas) {
    result.saturatedRatio = addSegments(packed, ratioByPressure);
  }
  return result;
}

PackedPhase packOil(PackedFluid& packed, const PvtTables& tables, const std::string& where) {
  if (!tables.liveOil.empty()) {
    return packMixture(packed, tables.liveOil, kOil, where + "PVTO");
  }
  if (!tables.deadOil.empty()) {
    return packPure(packed, tables.deadOil, where + "PVDO");
  }
  if (tables.constantOil.has_value()) {
    return packSwelling(*tables.constantOil, where + "PVCDO");
  }
  throw InputError{where + "the oil needs PVTO, PVDO or PVCDO"};
}

PackedPhase packGas(PackedFluid& packed, const PvtTables& tables, const std::string& where) {
  if (!tables.wetGas.empty()) {
    return packMixture(packed, tables.wetGas, kGas, where + "PVTG");
  }
  if (!tables.dryGas.empty()) {
    return packPure(packed, tables.dryGas, where + "PVDG");
  }
  throw InputError{where + "the gas needs PVTG or PVDG"};
}

PackedPvt packPvt(PackedFluid& packed, const PvtTables& tables, const std::string& where) {
  const PerPhase<bool>& has = packed.phases.has;
  return {.surfaceDensity = tables.surfaceDensity,
          .water = has[kWater] ? packSwelling(tables.water, where + "PVTW") : PackedPhase{},
          .oil = has[kOil] ? packOil(packed, tables, where) : PackedPhase{},
          .gas = has[kGas] ? packGas(packed, tables, where) : PackedPhase{}};
}

}  // namespace

PackedFluid pack(const FluidTables& tables) {
  PackedFluid packed;
  packed.phases = tables.phases;
  for (const PvtTables& pvt : tables.pvt) {
    const std::string where = "PVT region " + std::to_string(packed.pvtRegions.size() + 1) + ": ";
    packed.pvtRegions.push_back(packPvt(packed, pvt, where));
  }
  for (const SaturationTables& saturation : tables.saturation) {
    const std::string where = "saturation region " + std::to_string(packed.saturationRegions.size() + 1) + ": ";
    packed.saturationRegions.push_back(packSaturation(packed, saturation, where));
  }
  for (const Rock& rock : tables.rock) {
    packed.rockRegions.push_back({rock.pressure, rock.compressibility, 1});
  }
  return packed;
}

}  // namespace fluxarium::reservoir
