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

/// The depths of a cell's corners, in the order of Corners.
using CornerDepths = std::array<double, 8>;

CornerDepths cornerDepthsOf(const Grid& grid, int cell) {
  const glm::ivec3 index = grid.indexOfCell(cell);
  CornerDepths depths{};
  for (int corner = 0; corner < 8; ++corner) {
    depths[corner] = grid.corners[cornerSlot(grid.size, index, corner)];
  }
  return depths;
}

struct Interval {
  double top = std::numeric_limits<double>::max();
  double bottom = std::numeric_limits<double>::lowest();

  void include(double depth) {
    top = std::min(top, depth);
    bottom = std::max(bottom, depth);
  }
};

/// Through the point that lies the shares u and v of the way along I and J.
Interval heightAt(const CornerDepths& depths, double u, double v) {
  const auto onFace = [&](int first) {
    return (1 - v) * ((1 - u) * depths[first] + u * depths[first + 1]) +
           v * ((1 - u) * depths[first + 2] + u * depths[first + 3]);
  };
  Interval height;
  height.include(onFace(0));
  height.include(onFace(4));
  return height;
}

struct Slice {
  double depth = 0;
  double share = 0;
};

/// Shares are of the cell's volume, which is measured along a few lines from its top to its bottom.
void weighByShape(const CornerDepths& depths, double thickness, std::vector<Slice>& slices) {
  constexpr int kLinesAcross = 6;
  for (Slice& slice : slices) {
    slice.share = 0;
  }
  double total = 0;
  for (int j = 0; j < kLinesAcross; ++j) {
    for (int i = 0; i < kLinesAcross; ++i) {
      const Interval line = heightAt(depths, (i + 0.5) / kLinesAcross, (j + 0.5) / kLinesAcross);
      for (Slice& slice : slices) {
        const double inside =
            std::min(line.bottom, slice.depth + thickness / 2) - std::max(line.top, slice.depth - thickness / 2);
        slice.share += std::max(inside, 0.0);
        total += std::max(inside, 0.0);
      }
    }
  }
  for (Slice& slice : slices) {
    slice.share /= total;
  }
}

/// A negative accuracy takes the cell as a level box between its mean top and bottom, and a positive one as it is.
void cut(const CornerDepths& depths, double center, int accuracy, std::vector<Slice>& slices) {
  Interval height = heightAt(depths, 0.5, 0.5);
  slices.clear();
  if (accuracy == 0 || height.top == height.bottom) {
    slices.push_back({center, 1});
    return;
  }
  const double levelHeight = height.bottom - height.top;
  if (accuracy > 0) {
    for (const double depth : depths) {
      height.include(depth);
    }
  }
  const int count = 2 * std::abs(accuracy);
  const double thickness = (height.bottom - height.top) / count;
  for (int i = 0; i < count; ++i) {
    slices.push_back({height.top + (i + 0.5) * thickness, 1.0 / count});
  }
  if (height.bottom - height.top > levelHeight) {
    weighByShape(depths, thickness, slices);
  }
}

/// Sums departures from the first slice, so that a saturation which all share keeps its bits.
Balance meanOf(const std::vector<Slice>& slices, const FluidColumn& column, const CapillaryBalance& capillary,
               const Equilibrium& record) {
  const auto at = [&](const Slice& slice) {
    return capillary.at(record, slice.depth, column.pressuresAt(slice.depth));
  };
  const Balance first = at(slices.front());
  Balance mean = first;
  for (const Slice& slice : std::span{slices}.subspan(1)) {
    const Balance here = at(slice);
    mean.water += slice.share * (here.water - first.water);
    mean.gas += slice.share * (here.gas - first.gas);
    for (int phase = 0; phase < kPhases; ++phase) {
      mean.pressure[phase] += slice.share * (here.pressure[phase] - first.pressure[phase]);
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
    heights[region].include(grid.depth[cell]);
    for (const double depth : cornerDepthsOf(grid, cell)) {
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

/// All that a cell's state depends on.
struct Situation {
  CornerDepths corners{};
  double depth = 0;
  int region = -1;
  int saturationRegion = -1;

  bool operator==(const Situation&) const = default;
};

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
  std::vector<Slice> slices;
  Situation before;
  for (int cell = 0; cell < grid.cellCount(); ++cell) {
    const Situation here{cornerDepthsOf(grid, cell), grid.depth[cell], grid.equilibrationRegion[cell],
                         grid.saturationRegion[cell]};
    if (here == before) {
      cells[cell] = cells[cell - 1];
      continue;
    }
    before = here;
    const Equilibrium& record = regions[here.region];
    const FluidColumn& column = *columns[here.region];
    cut(here.corners, here.depth, record.accuracy, slices);
    const Balance balance = meanOf(slices, column, capillaries[here.saturationRegion], record);
    cells[cell] = cellOf(balance, tables.phases, column, here.depth);
    if (!(cells[cell].pressure > 0)) {
      throw InputError{nameOfRegion(here.region) + ": the pressure falls to zero between the datum and " +
                       nameOfCell(grid, cell) + "; check EQUIL's depths and pressure"};
    }
  }
  return cells;
}

}  // namespace fluxarium::reservoir
