#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <opm/input/eclipse/Deck/Deck.hpp>
#include <opm/input/eclipse/EclipseState/EclipseState.hpp>
#include <utility>

#include "compute/reservoir/deck/cell_volume.h"
#include "compute/reservoir/deck/opm_input.h"
#include "compute/reservoir/grid/faces.h"
#include "compute/scene/input_error.h"
#include "compute/scene/progress.h"

namespace fluxarium::reservoir {
namespace {

constexpr Opm::FaceDir::DirEnum kPlus[] = {Opm::FaceDir::XPlus, Opm::FaceDir::YPlus, Opm::FaceDir::ZPlus};
constexpr Opm::FaceDir::DirEnum kMinus[] = {Opm::FaceDir::XMinus, Opm::FaceDir::YMinus, Opm::FaceDir::ZMinus};
constexpr const char* kAxes[] = {"X", "Y", "Z"};

/// OPM keeps the cells that MINPV removes, so its arrays have their own numbering.
std::size_t opmIndex(const OpmInput& input, const Grid& grid, int cell) {
  return input.state.getInputGrid().activeIndex(grid.placeOfCell[cell]);
}

void numberCells(const OpmInput& input, Grid& grid) {
  const Opm::EclipseGrid& source = input.state.getInputGrid();
  const std::vector<double> poreVolume = input.state.fieldProps().porv(true);
  const bool hasMinimum = source.getMinpvMode() != Opm::MinpvMode::Inactive;
  grid.cellOfPlace.assign(poreVolume.size(), -1);
  for (const int place : source.getActiveMap()) {
    const double least = hasMinimum ? source.getMinpvVector()[place] : 0;
    const bool isTooSmall = poreVolume[place] == 0 || (poreVolume[place] > 0 && poreVolume[place] < least);
    // Rounding leaves a sloping place of no thickness a trace of volume.
    if (!isTooSmall && source.getCellThickness(place) != 0) {
      grid.cellOfPlace[place] = grid.cellCount();
      grid.placeOfCell.push_back(place);
      grid.poreVolume.push_back(poreVolume[place]);
      grid.bulkVolume.push_back(volumeOf(cornersOf(grid, place)));
      grid.depth.push_back(source.getCellDepth(place));
    }
  }
  if (grid.cellCount() == 0) {
    input.keywords.fail("GRID",
                        "no cell is active: each needs a volume, a PORO and an NTG, and must pass ACTNUM and MINPV");
  }
}

/// OPM stacks each layer of a block grid on the one above, whatever TOPS says of it.
void checkTops(const OpmInput& input, Case& result) {
  if (!input.deck.hasKeyword("TOPS")) {
    return;
  }
  const Opm::DeckItem& tops = input.deck["TOPS"].back().getDataRecord().getDataItem();
  const Grid& grid = result.grid;
  for (const int place : grid.placeOfCell) {
    if (!tops.hasValue(place) || tops.defaultApplied(place)) {
      continue;
    }
    const auto corners = cornersOf(grid, place);
    // Depths are often rounded.
    if (std::abs(tops.getSIDouble(place) - corners[0].z) > 0.05 * (corners[4].z - corners[0].z)) {
      result.warnings.push_back(input.keywords.message(
          "TOPS", fmt::format("cell {} does not rest on the one above, but is taken to, as in Flow; COORD and ZCORN "
                              "can give gaps between layers",
                              cellLabel(grid.indexOfPlace(place)))));
      return;
    }
  }
}

/// OPM parses DEPTH but does not use it.
void applyDepths(const OpmInput& input, double lengthUnit, Grid& grid) {
  IndexBox box;
  for (std::size_t index = 0; index < input.keywords.all.size(); ++index) {
    const Keyword& keyword = input.keywords.all[index];
    box.follow(keyword, grid.size);
    if (keyword.name != "DEPTH") {
      continue;
    }
    const Opm::DeckItem& depths = input.deck[index].getDataRecord().getDataItem();
    const Grid part{.size = box.high - box.low};
    const int count = part.size.x * part.size.y * part.size.z;
    if (depths.data_size() != static_cast<std::size_t>(count)) {
      keyword.fail(fmt::format("expected {} values, got {}", count, depths.data_size()));
    }
    for (int at = 0; at < count; ++at) {
      const int cell = grid.cellOfPlace[grid.placeAt(box.low + part.indexOfPlace(at))];
      if (cell >= 0 && !depths.defaultApplied(at)) {
        grid.depth[cell] = depths.get<double>(at) * lengthUnit;
      }
    }
  }
}

std::vector<int> regionArray(const OpmInput& input, const Grid& grid, const std::string& name, std::size_t tables) {
  std::vector<int> regions(grid.cellCount());
  if (!input.state.fieldProps().has_int(name)) {
    return regions;
  }
  const std::vector<int>& numbers = input.state.fieldProps().get_int(name);
  for (int cell = 0; cell < grid.cellCount(); ++cell) {
    const int number = numbers[opmIndex(input, grid, cell)];
    if (number < 1 || std::cmp_greater(number, tables)) {
      input.keywords.fail(name, fmt::format("it is {} in cell {}, but the tables are numbered from 1 to {}", number,
                                            cellLabel(grid.indexOfCell(cell)), tables));
    }
    regions[cell] = number - 1;
  }
  return regions;
}

void readRock(const OpmInput& input, const FluidTables& fluids, Grid& grid) {
  const Opm::FieldPropsManager& arrays = input.state.fieldProps();
  const bool hasPorosity = arrays.has_double("PORO");
  if (hasPorosity) {
    grid.porosity = cellArray(input, grid, "PORO", 0, kNoLimit);
  }
  grid.netToGross = cellArray(input, grid, "NTG", 0, kNoLimit);
  for (const char* name : {"MULTPV", "MULTX", "MULTY", "MULTZ", "MULTX-", "MULTY-", "MULTZ-"}) {
    if (arrays.has_double(name)) {
      cellArray(input, grid, name, 0, kNoLimit);
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    grid.permeability[axis] = cellArray(input, grid, std::string{"PERM"} + kAxes[axis], 0, kNoLimit);
  }
  for (int cell = 0; cell < grid.cellCount(); ++cell) {
    if (!(grid.poreVolume[cell] > 0) || !std::isfinite(grid.poreVolume[cell])) {
      input.keywords.fail(
          "PORV", fmt::format("cell {} has a negative or undefined pore volume", cellLabel(grid.indexOfCell(cell))));
    }
    if (!hasPorosity) {
      grid.porosity.push_back(std::min(grid.poreVolume[cell] / grid.bulkVolume[cell], 1.0));
    }
  }

  const std::vector<int> oneRegion(grid.cellCount());
  grid.pvtRegion = regionArray(input, grid, "PVTNUM", fluids.pvt.size());
  grid.saturationRegion = regionArray(input, grid, "SATNUM", fluids.saturation.size());
  const std::string& rockArray = input.state.getSimulationConfig().rock_config().rocknum_property();
  grid.rockRegion = input.keywords.has("ROCK") ? regionArray(input, grid, rockArray, fluids.rock.size()) : oneRegion;
  grid.equilibrationRegion = input.keywords.has("EQUIL")
                                 ? regionArray(input, grid, "EQLNUM", input.keywords.tableCount("EQLDIMS", 1))
                                 : oneRegion;
}

/// Whether the second cell is the next along the face's axis.
bool joinsNeighbours(const Grid& grid, const Face& face) {
  if (face.axis < 0) {
    return false;
  }
  glm::ivec3 next = grid.indexOfCell(face.from);
  ++next[face.axis];
  return next == grid.indexOfCell(face.to);
}

std::vector<Face> facesOfShapes(const OpmInput& input, const Grid& grid) {
  const Opm::EclipseGrid& source = input.state.getInputGrid();
  std::optional<Pinch> pinch;
  if (source.isPinchActive()) {
    pinch = Pinch{.threshold = source.getPinchThresholdThickness(),
                  .noGap = source.getPinchGapMode() == Opm::PinchMode::NOGAP};
  }
  std::vector<bool> takenByMinpv(grid.cellOfPlace.size());
  if (source.getMinpvMode() != Opm::MinpvMode::Inactive) {
    for (const int place : source.getActiveMap()) {
      takenByMinpv[place] = grid.cellOfPlace[place] < 0;
    }
  }
  try {
    return findFaces(grid, pinch, takenByMinpv);
  } catch (const InputError& error) {
    input.keywords.fail(input.keywords.has("ZCORN") ? "ZCORN" : "GRID", error.what());
  }
}

void applyMultipliers(const OpmInput& input, const Grid& grid, std::vector<Face>& faces) {
  const Opm::TransMult& multipliers = input.state.getTransMult();
  const bool leastOfColumn = input.state.getInputGrid().getMultzOption() == Opm::PinchMode::ALL;
  const bool hasRegions = input.keywords.has("MULTREGT");
  const int layer = grid.size.x * grid.size.y;
  for (Face& face : faces) {
    const int from = grid.placeOfCell[face.from];
    const int to = grid.placeOfCell[face.to];
    double leaving = multipliers.getMultiplier(from, kPlus[face.axis]);
    for (int place = from + layer; leastOfColumn && face.axis == 2 && place < to; place += layer) {
      leaving = std::min(leaving, multipliers.getMultiplier(place, Opm::FaceDir::ZPlus));
    }
    face.transmissibility *= leaving * multipliers.getMultiplier(to, kMinus[face.axis]);
    if (hasRegions) {
      face.transmissibility *=
          multipliers.getRegionMultiplier(std::min(from, to), std::max(from, to), kPlus[face.axis]);
    }
  }
}

/// TRANX and its like concern only the face to the next cell.
void applyEdits(const OpmInput& input, const Grid& grid, int axis, std::vector<Face>& faces) {
  const std::string name = std::string{"TRAN"} + kAxes[axis];
  if (!input.state.fieldProps().tran_active(name)) {
    return;
  }
  std::vector<double> values(input.state.getInputGrid().getNumActive());
  std::vector<Face*> edited;
  for (Face& face : faces) {
    if (face.axis == axis && joinsNeighbours(grid, face)) {
      values[opmIndex(input, grid, face.from)] = face.transmissibility;
      edited.push_back(&face);
    }
  }
  input.state.fieldProps().apply_tran(name, values);
  for (Face* face : edited) {
    face->transmissibility = values[opmIndex(input, grid, face->from)];
    if (!(face->transmissibility >= 0)) {
      input.keywords.fail(name, fmt::format("it is negative in cell {}", cellLabel(grid.indexOfCell(face->from))));
    }
  }
}

void applyNamedConnections(const OpmInput& input, Case& result) {
  const Opm::NNC& named = input.state.getInputNNC();
  if (named.input().empty() && named.edit().empty()) {
    return;
  }
  const Grid& grid = result.grid;
  const auto cellsOf = [&](const Opm::NNCdata& entry) {
    return std::pair<int, int>{std::minmax(grid.cellOfPlace[entry.cell1], grid.cellOfPlace[entry.cell2])};
  };
  std::map<std::pair<int, int>, double> factors;
  for (const Opm::NNCdata& entry : named.edit()) {
    factors.emplace(cellsOf(entry), 1).first->second *= entry.trans;
  }
  std::map<std::pair<int, int>, double> additions;
  for (const Opm::NNCdata& entry : named.input()) {
    additions[cellsOf(entry)] += entry.trans;
  }
  for (Face& face : result.faces) {
    const std::pair<int, int> cells = std::minmax(face.from, face.to);
    if (const auto factor = factors.find(cells); factor != factors.end()) {
      face.transmissibility *= factor->second;
    }
    if (const auto addition = additions.extract(cells)) {
      face.transmissibility += addition.mapped();
    }
  }
  for (const auto& [cells, transmissibility] : additions) {
    if (cells.first >= 0 && cells.first != cells.second) {
      result.faces.push_back({cells.first, cells.second, -1, transmissibility});
    }
  }
}

void readFaces(const OpmInput& input, Case& result) {
  const Grid& grid = result.grid;
  result.faces = facesOfShapes(input, grid);
  applyMultipliers(input, grid, result.faces);
  for (int axis = 0; axis < 3; ++axis) {
    applyEdits(input, grid, axis, result.faces);
  }
  applyNamedConnections(input, result);

  // As in Flow, a slight connection between cells that are not neighbours is dropped.
  const double slight = 1e-6 * unitsOf(result.units).transmissibility.inSi;
  std::erase_if(result.faces, [&](const Face& face) {
    return face.transmissibility == 0 || (face.transmissibility < slight && !joinsNeighbours(grid, face));
  });
  if (input.keywords.has("NONNC")) {
    if (const auto count =
            std::erase_if(result.faces, [&](const Face& face) { return !joinsNeighbours(grid, face); })) {
      result.warnings.push_back(input.keywords.message(
          "NONNC", fmt::format("it removes {} connections between cells that are not neighbours", count)));
    }
  }
}

}  // namespace

std::vector<double> cellArray(const OpmInput& input, const Grid& grid, const std::string& name, double least,
                              double most) {
  const std::vector<double>* source = input.state.fieldProps().try_get<double>(name);
  if (source == nullptr) {
    input.keywords.fail(name, "it must be given for every active cell");
  }
  std::vector<double> values(grid.cellCount());
  for (int cell = 0; cell < grid.cellCount(); ++cell) {
    const double value = (*source)[opmIndex(input, grid, cell)];
    if (!(value >= least && value <= most) || std::isinf(value)) {
      std::string fault = value > most ? fmt::format("above {}", most) : "not a finite number";
      if (value < least) {
        fault = value < 0 ? "negative" : "zero";
      }
      input.keywords.fail(name, fmt::format("it is {} in cell {}", fault, cellLabel(grid.indexOfCell(cell))));
    }
    values[cell] = value;
  }
  return values;
}

void readGrid(const OpmInput& input, Case& result) {
  const Opm::EclipseGrid& source = input.state.getInputGrid();
  Grid& grid = result.grid;
  grid.size = {source.getNX(), source.getNY(), source.getNZ()};
  grid.pillars = source.getCOORD();
  grid.corners = source.getZCORN();
  numberCells(input, grid);
  checkTops(input, result);
  applyDepths(input, unitsOf(result.units).length.inSi, grid);
  readRock(input, result.fluids, grid);
  reportProgress("Building the grid", 0.75);
  readFaces(input, result);
  if (*std::max_element(grid.porosity.begin(), grid.porosity.end()) > 1) {
    result.warnings.push_back(
        input.keywords.message("PORO", "it is above 1 in places; it is a share, not a percentage"));
  }
}

}  // namespace fluxarium::reservoir
