#include "compute/reservoir/fluid/equilibrate.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>

#include "compute/reservoir/fluid/capillary_balance.h"
#include "compute/reservoir/fluid/curve.h"
#include "compute/reservoir/fluid/fluid_column.h"
#include "compute/reservoir/fluid/packed_fluid.h"
#include "compute/reservoir/grid/geometry.h"
#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kMostAccuracy = 1000;
constexpr double kRounding = 1e-12;  // Of saturation.

std::string nameOfRegion(int region) {
  return "equilibration region " + std::to_string(region + 1);
}

std::string nameOfCell(const Grid& grid, int cell) {
  const glm::ivec3 index = grid.indexOfCell(cell) + 1;
  return "cell (" + std::to_string(index.x) + ", " + std::to_string(index.y) + ", " + std::to_string(index.z) + ")";
}

void checkDepthTable(const Curve& table, const std::string& name) {
  checkCurve(table, name);
  if (std::any_of(table.y.begin(), table.y.end(), [](double value) { return value < 0; })) {
    throw InputError{name + " has a negative value"};
  }
}

void check(const Equilibrium& record, const Phases& phases, const std::string& where) {
  if (!std::isfinite(record.datumDepth + record.datumPressure + record.waterContact + record.pcAtWaterContact +
                     record.gasContact + record.pcAtGasContact)) {
    throw InputError{where + "EQUIL has a value that is not finite"};
  }
  if (record.datumPressure <= 0) {
    throw InputError{where + "the pressure at EQUIL's datum must be above zero"};
  }
  if (record.accuracy < -kMostAccuracy || record.accuracy > kMostAccuracy) {
    throw InputError{where + "item 9 of EQUIL must lie within " + std::to_string(kMostAccuracy) + " of zero"};
  }
  checkDepthTable(record.rs, where + "RSVD");
  checkDepthTable(record.bubblePoint, where + "PBVD");
  checkDepthTable(record.rv, where + "RVVD");
  checkDepthTable(record.dewPoint, where + "PDVD");
  if (record.datumDepth == record.gasContact) {
    return;
  }
  if (phases.dissolvedGas && record.rs.x.empty() && record.bubblePoint.x.empty()) {
    throw InputError{where + "with no RSVD or PBVD (item 7 of EQUIL), the datum must lie at the gas-oil contact"};
  }
  if (phases.vaporisedOil && record.rv.x.empty() && record.dewPoint.x.empty()) {
    throw InputError{where + "with no RVVD or PDVD (item 8 of EQUIL), the datum must lie at the gas-oil contact"};
  }
}

struct Interval {
  double top = std::numeric_limits<double>::max();
  double bottom = std::numeric_limits<double>::lowest();

  void include(double depth) {
    top = std::min(top, depth);
    bottom = std::max(bottom, depth);
  }
};

/// All that a cell's state depends on.
struct Situation {
  double top = 0;  ///< The mean of its corners.
  double bottom = 0;
  double center = 0;
  int region = -1;
  int saturationRegion = -1;

  bool operator==(const Situation&) const = default;
};

Situation situationOf(const Grid& grid, int cell) {
  const glm::ivec3 index = grid.indexOfCell(cell);
  Situation situation{.center = grid.depth[cell],
                      .region = grid.equilibrationRegion[cell],
                      .saturationRegion = grid.saturationRegion[cell]};
  for (int corner = 0; corner < 4; ++corner) {
    situation.top += grid.corners[cornerSlot(grid.size, index, corner)] / 4;
    situation.bottom += grid.corners[cornerSlot(grid.size, index, corner + 4)] / 4;
  }
  return situation;
}

/// At the cell's centre, or the mean of level slices of a box between its top and bottom.
Balance balanceOf(const Situation& cell, const FluidColumn& column, const CapillaryBalance& capillary,
                  const Equilibrium& record) {
  const auto at = [&](double depth) { return capillary.at(record, depth, column.pressuresAt(depth)); };
  const int slices = 2 * std::abs(record.accuracy);
  if (slices == 0) {
    return at(cell.center);
  }
  const double share = 1.0 / slices;
  const double thickness = share * (cell.bottom - cell.top);
  // Departures from the first slice are summed, so that a saturation which all share keeps its bits.
  const Balance first = at(cell.top + thickness / 2);
  Balance mean = first;
  for (int slice = 1; slice < slices; ++slice) {
    const Balance here = at(cell.top + (slice + 0.5) * thickness);
    mean.water += share * (here.water - first.water);
    mean.gas += share * (here.gas - first.gas);
    for (int phase = 0; phase < kPhases; ++phase) {
      mean.pressure[phase] += share * (here.pressure[phase] - first.pressure[phase]);
    }
  }
  return mean;
}

InitialCell cellOf(const Balance& balance, const Phases& phases, const FluidColumn& column, double depth) {
  const double po = balance.pressure[kOil];
  const double pg = balance.pressure[kGas];
  const bool hasOil = 1 - balance.water - balance.gas > kRounding;
  const double gas = phases.has[kGas] && !hasOil ? 1 - balance.water : balance.gas;
  return {.pressure = phases.has[kOil] ? po : pg,
          .water = balance.water,
          .gas = gas,
          .rs = gas > 0 ? column.saturatedRatio(kOil, po) : column.ratio(kOil, depth, po),
          .rv = hasOil ? column.saturatedRatio(kGas, pg) : column.ratio(kGas, depth, pg)};
}

/// For each region that has cells. All of a region has the fluids of its first cell.
std::vector<std::optional<FluidColumn>> columnsOf(const Grid& grid, const FluidView& fluid,
                                                  std::span<const Equilibrium> regions) {
  std::vector<Interval> heights(regions.size());
  std::vector<int> firstCells(regions.size(), -1);
  for (int cell = 0; cell < grid.cellCount(); ++cell) {
    const int region = grid.equilibrationRegion[cell];
    if (region < 0 || region >= std::ssize(regions)) {
      throw InputError{nameOfRegion(region) + " holds " + nameOfCell(grid, cell) + ", but has no record in EQUIL"};
    }
    if (firstCells[region] < 0) {
      firstCells[region] = cell;
    }
    const Situation here = situationOf(grid, cell);
    for (const double depth : {here.top, here.center, here.bottom}) {
      heights[region].include(depth);
    }
  }
  std::vector<std::optional<FluidColumn>> columns(regions.size());
  for (int region = 0; region < std::ssize(regions); ++region) {
    if (firstCells[region] >= 0) {
      check(regions[region], fluid.phases, nameOfRegion(region) + ": ");
      columns[region].emplace(fluid, grid.pvtRegion[firstCells[region]], regions[region], heights[region].top,
                              heights[region].bottom);
    }
  }
  return columns;
}

}  // namespace

std::vector<InitialCell> equilibrate(const Grid& grid, const FluidTables& tables,
                                     std::span<const Equilibrium> regions) {
  const PackedFluid fluid = pack(tables);
  const std::vector<std::optional<FluidColumn>> columns = columnsOf(grid, fluid.view(), regions);
  std::vector<CapillaryBalance> capillaries;
  capillaries.reserve(tables.saturation.size());
  for (const SaturationTables& saturation : tables.saturation) {
    capillaries.emplace_back(tables.phases, saturation);
  }

  std::vector<InitialCell> cells(grid.cellCount());
  Situation before;
  for (int cell = 0; cell < grid.cellCount(); ++cell) {
    const Situation here = situationOf(grid, cell);
    if (here == before) {
      cells[cell] = cells[cell - 1];
      continue;
    }
    before = here;
    const Equilibrium& record = regions[here.region];
    const FluidColumn& column = *columns[here.region];
    const Balance balance = balanceOf(here, column, capillaries[here.saturationRegion], record);
    cells[cell] = cellOf(balance, tables.phases, column, here.center);
    if (!(cells[cell].pressure > 0)) {
      throw InputError{nameOfRegion(here.region) + ": the pressure falls to zero between the datum and " +
                       nameOfCell(grid, cell) + "; check EQUIL's depths and pressure"};
    }
  }
  return cells;
}

}  // namespace fluxarium::reservoir
