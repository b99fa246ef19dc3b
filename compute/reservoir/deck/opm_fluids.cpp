#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <opm/input/eclipse/EclipseState/EclipseState.hpp>

#include "compute/reservoir/deck/keyword_checks.h"
#include "compute/reservoir/deck/opm_input.h"
#include "compute/reservoir/fluid/curve.h"
#include "compute/reservoir/fluid/equilibrate.h"
#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {
namespace {

constexpr double kSlack = 1e-6;  // By which rounding may take saturations past their sum.

/// The tables of one region.
class RegionTables {
public:
  RegionTables(const OpmInput& input, int region)
      : keywords_{input.keywords}, tables_{input.state.getTableManager()}, region_{static_cast<std::size_t>(region)} {}

  PvtTables pvt(const Phases& phases) const {
    const auto& density = entry("DENSITY", tables_.getDensityTable());
    PvtTables pvt{.surfaceDensity = {density.water, density.oil, density.gas}};
    for (int phase = 0; phase < kPhases; ++phase) {
      require(!phases.has[phase] || pvt.surfaceDensity[phase] > 0, has("DENSITY") ? "DENSITY" : "GRAVITY",
              "densities must be positive");
    }
    if (phases.has[kWater]) {
      pvt.water = slightlyCompressible("PVTW", tables_.getPvtwTable());
    }
    if (phases.dissolvedGas) {
      pvt.liveOil = branches("PVTO", tables_.getPvtoTables());
    } else if (phases.has[kOil] && has("PVDO")) {
      pvt.deadOil = dead("PVDO");
    } else if (phases.has[kOil]) {
      pvt.constantOil = slightlyCompressible("PVCDO", tables_.getPvcdoTable());
    }
    if (phases.vaporisedOil) {
      pvt.wetGas = branches("PVTG", tables_.getPvtgTables());
    } else if (phases.has[kGas]) {
      pvt.dryGas = dead("PVDG");
    }
    return pvt;
  }

  SaturationTables saturation(const Phases& phases) const {
    if (has("SGWFN") && !phases.has[kOil]) {
      return {.krw = mirrored(permeability("SGWFN", 2), 1),
              .pcow = mirrored(curve("SGWFN", 3), 1),
              .krg = permeability("SGWFN", 1)};
    }
    SaturationTables result;
    if (phases.has[kWater]) {
      addWater(phases, result);
    }
    if (phases.has[kGas]) {
      addGas(phases, result);
    }
    return result;
  }

  Curve curve(const std::string& name, std::size_t column) const {
    const Opm::SimpleTable& source = table(name);
    return {source.getColumn(0).vectorCopy(), source.getColumn(column).vectorCopy()};
  }

  /// RSVD or its like, where the deck has it.
  Curve ofDepth(const std::string& name) const {
    if (!has(name)) {
      return {};
    }
    Curve result = curve(name, 1);
    require(*std::min_element(result.y.begin(), result.y.end()) >= 0, name, "no value may be negative");
    return result;
  }

  bool has(std::string_view name) const { return keywords_.has(name); }

  void require(bool holds, std::string_view name, std::string_view rule) const {
    if (!holds) {
      keywords_.fail(name, fmt::format("table {}: {}", region_ + 1, rule));
    }
  }

private:
  const Opm::SimpleTable& table(const std::string& name) const {
    const Opm::TableContainer& all = tables_.getTables(name);
    require(!all.empty() && region_ < all.max() && all.getTable(region_).numRows() > 0, name, "it is empty");
    return all.getTable(region_);
  }

  template <class Table>
  auto entry(std::string_view name, const Table& all) const -> decltype(all[0]) {
    require(region_ < all.size(), name, "it is missing");
    return all[region_];
  }

  template <class Table>
  SlightlyCompressible slightlyCompressible(std::string_view name, const Table& all) const {
    const auto& record = entry(name, all);
    require(record.volume_factor > 0 && record.viscosity > 0, name, "volume factor and viscosity must be positive");
    require(record.compressibility >= 0, name, "the compressibility must not be negative");
    return {record.reference_pressure, record.volume_factor, record.compressibility, record.viscosity,
            record.viscosibility};
  }

  std::vector<PvtRow> rows(std::string_view name, const Opm::SimpleTable& source) const {
    std::vector<PvtRow> result;
    for (std::size_t index = 0; index < source.numRows(); ++index) {
      const PvtRow row{source.get(0, index), source.get(1, index), source.get(2, index)};
      require(row.at >= 0 && row.volumeFactor > 0 && row.viscosity > 0, name,
              "volume factors and viscosities must be positive, and nothing negative");
      result.push_back(row);
    }
    return result;
  }

  std::vector<PvtRow> dead(const std::string& name) const {
    require(table(name).numRows() >= 2, name, "it needs at least two rows");
    return rows(name, table(name));
  }

  template <class Table>
  std::vector<PvtBranch> branches(std::string_view name, const std::vector<Table>& all) const {
    const Opm::PvtxTable& source = entry(name, all);
    require(source.size() >= 2, name, "it needs at least two records");
    std::vector<PvtBranch> result;
    for (std::size_t index = 0; index < source.size(); ++index) {
      result.push_back({source.getArgValue(index), rows(name, source.getUnderSaturatedTable(index))});
      require(result.back().key >= 0 && !result.back().rows.empty(), name, "a record is negative or has no rows");
      require(name == "PVTG" || index == 0 || result[index].rows[0].at > result[index - 1].rows[0].at, name,
              "the bubble point must rise with Rs");
    }
    require(name == "PVTG" || result.back().rows.size() >= 2, name, "its last record needs undersaturated rows");
    return result;
  }

  Curve permeability(const std::string& name, std::size_t column) const {
    Curve result = curve(name, column);
    require(result.x.size() >= 2, name, "it needs at least two rows");
    require(result.x.front() >= 0 && result.x.back() <= 1 + kSlack, name, "saturations must lie from 0 to 1");
    const auto [least, most] = std::minmax_element(result.y.begin(), result.y.end());
    require(*least >= 0 && *most > 0, name, "a relative permeability is negative, or zero throughout");
    return result;
  }

  /// As a function of `total` - x.
  static Curve mirrored(Curve curve, double total) {
    std::reverse(curve.x.begin(), curve.x.end());
    std::reverse(curve.y.begin(), curve.y.end());
    for (double& x : curve.x) {
      x = total - x;
    }
    return curve;
  }

  Curve secondFamilyOil(std::size_t columnOfSof3) const {
    return has("SOF3") ? permeability("SOF3", columnOfSof3) : permeability("SOF2", 1);
  }

  void addWater(const Phases& phases, SaturationTables& result) const {
    const bool isFirstFamily = has("SWOF");
    result.krw = permeability(isFirstFamily ? "SWOF" : "SWFN", 1);
    result.pcow = isFirstFamily ? curve("SWOF", 3) : curve("SWFN", 2);
    if (phases.has[kOil]) {
      result.krow = isFirstFamily ? mirrored(permeability("SWOF", 2), 1) : secondFamilyOil(1);
    }
  }

  void addGas(const Phases& phases, SaturationTables& result) const {
    const double connate = phases.has[kWater] ? result.krw.x.front() : 0;
    if (has("SGOF")) {
      result.krg = permeability("SGOF", 1);
      result.krog = mirrored(permeability("SGOF", 2), 1 - connate);
      result.pcgo = curve("SGOF", 3);
    } else if (has("SLGOF")) {
      result.krg = mirrored(permeability("SLGOF", 1), 1);
      result.krog = mirrored(mirrored(permeability("SLGOF", 2), 1), 1 - connate);
      result.pcgo = mirrored(curve("SLGOF", 3), 1);
    } else {
      result.krg = permeability("SGFN", 1);
      const Curve capillary = curve("SGFN", 2);
      if (phases.has[kOil]) {
        result.krog = secondFamilyOil(2);
        result.pcgo = capillary;
      } else {
        require(std::all_of(capillary.y.begin(), capillary.y.end(), [](double pc) { return pc == 0; }), "SGFN",
                "without oil, the capillary pressure belongs in SWFN and must be zero here");
      }
    }
  }

  const Keywords& keywords_;
  const Opm::TableManager& tables_;
  std::size_t region_;
};

Equilibrium equilibriumOf(const RegionTables& tables, const Opm::EquilRecord& record, const Phases& phases) {
  Equilibrium region{.datumDepth = record.datumDepth(),
                     .datumPressure = record.datumDepthPressure(),
                     .waterContact = record.waterOilContactDepth(),
                     .pcAtWaterContact = record.waterOilContactCapillaryPressure(),
                     .gasContact = record.gasOilContactDepth(),
                     .pcAtGasContact = record.gasOilContactCapillaryPressure(),
                     .accuracy = record.initializationTargetAccuracy()};
  tables.require(region.datumPressure > 0, "EQUIL", "the pressure at the datum must be positive");
  if (phases.dissolvedGas && !record.liveOilInitConstantRs()) {
    tables.require(tables.has("RSVD") || tables.has("PBVD"), "EQUIL", "item 7 asks for RSVD or PBVD, which is missing");
    region.rs = tables.ofDepth("RSVD");
    region.bubblePoint = tables.ofDepth("PBVD");
  }
  if (phases.vaporisedOil && !record.wetGasInitConstantRv()) {
    tables.require(tables.has("RVVD") || tables.has("PDVD"), "EQUIL", "item 8 asks for RVVD or PDVD, which is missing");
    region.rv = tables.ofDepth("RVVD");
    region.dewPoint = tables.ofDepth("PDVD");
  }
  return region;
}

std::vector<InitialCell> explicitState(const OpmInput& input, const Grid& grid, const FluidTables& fluids) {
  const Phases& phases = fluids.phases;
  if (!input.state.fieldProps().has_double("PRESSURE")) {
    input.keywords.fail("SOLUTION", "it needs EQUIL, or a PRESSURE for every cell");
  }
  std::vector<InitialCell> cells(grid.cellCount());
  const auto read = [&](bool needed, const std::string& name, double least, double most, double InitialCell::*field) {
    if (needed) {
      const std::vector<double> values = cellArray(input, grid, name, least, most);
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        cells[cell].*field = values[cell];
      }
    }
  };
  read(true, "PRESSURE", 1, kNoLimit, &InitialCell::pressure);
  read(phases.has[kWater], "SWAT", 0, 1, &InitialCell::water);
  read(phases.has[kGas] && phases.has[kOil], "SGAS", 0, 1, &InitialCell::gas);
  read(phases.dissolvedGas, "RS", 0, kNoLimit, &InitialCell::rs);
  read(phases.vaporisedOil, "RV", 0, kNoLimit, &InitialCell::rv);
  for (int index = 0; index < grid.cellCount(); ++index) {
    InitialCell& cell = cells[index];
    if (cell.water + cell.gas > 1 + kSlack) {
      input.keywords.fail("SGAS", fmt::format("with SWAT it exceeds 1 in cell {}", cellLabel(grid.indexOfCell(index))));
    }
    cell.gas = phases.has[kOil] ? std::min(cell.gas, 1 - cell.water) : 1 - cell.water;
    // With no oil, Flow takes PRESSURE for the water's.
    if (const Curve& pc = fluids.saturation[grid.saturationRegion[index]].pcow; !phases.has[kOil] && !pc.x.empty()) {
      cell.pressure += interpolate(pc, cell.water);
    }
  }
  return cells;
}

}  // namespace

void readFluids(const OpmInput& input, Case& result) {
  FluidTables& fluids = result.fluids;
  fluids.phases = phasesOf(input.keywords);
  for (int region = 0; region < input.keywords.tableCount("TABDIMS", 2); ++region) {
    fluids.pvt.push_back(RegionTables{input, region}.pvt(fluids.phases));
  }
  for (int region = 0; region < input.keywords.tableCount("TABDIMS", 1); ++region) {
    fluids.saturation.push_back(RegionTables{input, region}.saturation(fluids.phases));
  }
  for (const Opm::ROCKRecord& record : input.state.getTableManager().getRockTable()) {
    if (record.compressibility < 0) {
      input.keywords.fail("ROCK", "the compressibility must not be negative");
    }
    fluids.rock.push_back({record.reference_pressure, record.compressibility});
  }
  fluids.rock.resize(std::max<std::size_t>(fluids.rock.size(), 1));
}

void readInitialState(const OpmInput& input, Case& result) {
  const Phases& phases = result.fluids.phases;
  if (!input.keywords.has("EQUIL")) {
    result.initial = explicitState(input, result.grid, result.fluids);
    return;
  }
  std::vector<Equilibrium> regions;
  for (const Opm::EquilRecord& record : input.state.getInitConfig().getEquil()) {
    regions.push_back(equilibriumOf(RegionTables{input, static_cast<int>(regions.size())}, record, phases));
  }
  if (std::ssize(regions) < input.keywords.tableCount("EQLDIMS", 1)) {
    input.keywords.fail("EQUIL", "it needs a record for each region that EQLDIMS declares");
  }
  try {
    result.initial = equilibrate(result.grid, result.fluids, regions);
  } catch (const InputError& error) {
    input.keywords.fail("EQUIL", error.what());
  }
}

}  // namespace fluxarium::reservoir
