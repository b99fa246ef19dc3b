#include "compute/reservoir/results/grid_files.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "compute/reservoir/deck/ecl_file.h"
#include "compute/reservoir/grid/geometry.h"
#include "compute/reservoir/results/ecl_headers.h"

namespace fluxarium::reservoir {
namespace {

constexpr std::array kAxisLetters{"X", "Y", "Z"};

std::vector<float> inUnit(const std::vector<double>& values, const DeckUnit& unit = {}) {
  std::vector<float> result(values.size());
  std::ranges::transform(values, result.begin(), [&](double value) { return static_cast<float>(value / unit.inSi); });
  return result;
}

std::vector<int> countedFromOne(std::vector<int> numbers) {
  for (int& number : numbers) {
    ++number;
  }
  return numbers;
}

/// Faces as the files have them: between neighbours, by the cell of lesser index, and the others in a list.
struct SortedFaces {
  std::array<std::vector<double>, 3> alongAxis;
  std::vector<Face> others;  ///< Ordered by their cells, the lesser first.
};

SortedFaces sortFaces(const Case& deck) {
  SortedFaces sorted;
  sorted.alongAxis.fill(std::vector<double>(deck.grid.cellCount()));
  for (Face face : deck.faces) {
    if (face.from > face.to) {
      std::swap(face.from, face.to);
    }
    glm::ivec3 neighbor = deck.grid.indexOfCell(face.from);
    if (face.axis >= 0) {
      ++neighbor[face.axis];
    }
    if (deck.grid.indexOfCell(face.to) == neighbor) {
      sorted.alongAxis[face.axis][face.from] = face.transmissibility;
    } else {
      sorted.others.push_back(face);
    }
  }
  std::ranges::sort(sorted.others, {}, [](const Face& face) { return std::pair{face.from, face.to}; });
  return sorted;
}

void addCellSizes(EclFile& file, const Grid& grid, const DeckUnit& unit) {
  std::array<std::vector<double>, 3> sizes;
  for (const int place : grid.placeOfCell) {
    const Corners corners = cornersOf(grid, place);
    sizes[0].push_back(glm::length(glm::dvec2{spanOf(corners, 0)}));
    sizes[1].push_back(glm::length(glm::dvec2{spanOf(corners, 1)}));
    sizes[2].push_back(spanOf(corners, 2).z);
  }
  for (int axis = 0; axis < 3; ++axis) {
    file.add(std::string{"D"} + kAxisLetters[axis], inUnit(sizes[axis], unit));
  }
}

}  // namespace

void writeEgrid(const std::filesystem::path& path, const Case& deck) {
  constexpr std::size_t kHeaderLength = 100;
  const auto padded = [](std::vector<int> header, std::size_t length) {
    header.resize(length);
    return header;
  };
  const Grid& grid = deck.grid;
  const DeckUnit length = unitsOf(deck.units).length;
  EclFile file{path};
  // The format's version and year; then that the grid was given by its corners.
  file.add("FILEHEAD", padded({3, 2007, 0, 0, 0, 0, 1}, kHeaderLength));
  file.add<std::string>("GRIDUNIT", {deck.units == UnitSystem::Field ? "FEET" : "METRES", ""});
  std::vector<int> header = padded({1, grid.size.x, grid.size.y, grid.size.z}, kHeaderLength);
  header[24] = 1;  // The number of reservoirs.
  file.add("GRIDHEAD", header);
  file.add("COORD", inUnit(grid.pillars, length));
  file.add("ZCORN", inUnit(grid.corners, length));
  std::vector<int> active(grid.cellOfPlace.size());
  std::ranges::transform(grid.cellOfPlace, active.begin(), [](int cell) { return cell >= 0 ? 1 : 0; });
  file.add("ACTNUM", active);
  file.add<int>("ENDGRID", {});

  std::vector<int> first;
  std::vector<int> second;
  for (const Face& face : sortFaces(deck).others) {
    first.push_back(grid.placeOfCell[face.from] + 1);
    second.push_back(grid.placeOfCell[face.to] + 1);
  }
  if (!first.empty()) {
    file.add("NNCHEAD", padded({static_cast<int>(first.size())}, 10));
    file.add("NNC1", first);
    file.add("NNC2", second);
  }
  file.commit();
}

void writeInit(const std::filesystem::path& path, const Case& deck) {
  const Grid& grid = deck.grid;
  const DeckUnits units = unitsOf(deck.units);
  EclFile file{path};
  addHeaders(file, deck, 0, 0, {});

  std::vector<double> poreVolumes(grid.cellOfPlace.size());  // Alone among the arrays, it has inactive places too.
  for (int cell = 0; cell < grid.cellCount(); ++cell) {
    poreVolumes[grid.placeOfCell[cell]] = grid.poreVolume[cell];
  }
  file.add("PORV", inUnit(poreVolumes, units.reservoirVolume));
  file.add("DEPTH", inUnit(grid.depth, units.length));
  addCellSizes(file, grid, units.length);
  file.add("PORO", inUnit(grid.porosity));
  for (int axis = 0; axis < 3; ++axis) {
    file.add(std::string{"PERM"} + kAxisLetters[axis], inUnit(grid.permeability[axis], units.permeability));
  }
  file.add("NTG", inUnit(grid.netToGross));
  const SortedFaces faces = sortFaces(deck);
  for (int axis = 0; axis < 3; ++axis) {
    file.add(std::string{"TRAN"} + kAxisLetters[axis], inUnit(faces.alongAxis[axis], units.transmissibility));
  }
  file.add("EQLNUM", countedFromOne(grid.equilibrationRegion));
  file.add("PVTNUM", countedFromOne(grid.pvtRegion));
  file.add("SATNUM", countedFromOne(grid.saturationRegion));
  file.add("ROCKNUM", countedFromOne(grid.rockRegion));
  if (!faces.others.empty()) {
    std::vector<double> others(faces.others.size());
    std::ranges::transform(faces.others, others.begin(), &Face::transmissibility);
    file.add("TRANNNC", inUnit(others, units.transmissibility));
  }
  file.commit();
}

}  // namespace fluxarium::reservoir
