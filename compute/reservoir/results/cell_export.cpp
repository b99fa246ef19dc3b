#include "compute/reservoir/results/cell_export.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "compute/io/atomic_file.h"
#include "compute/io/text_fields.h"
#include "compute/io/vtk_file.h"
#include "compute/reservoir/grid/geometry.h"
#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {
namespace {

namespace fs = std::filesystem;

struct Cell {
  int number = 0;
  glm::ivec3 index{0};
  glm::dvec3 center{0};
  const CellReport* fluids = nullptr;
};

struct Property {
  std::string name;
  DeckUnit unit;
  std::function<double(const Cell&)> read;
  bool isWhole = false;
};

std::vector<Property> propertiesOf(const Case& deck) {
  const DeckUnits units = unitsOf(deck.units);
  const Grid& grid = deck.grid;
  std::vector<Property> list;
  const auto addRock = [&](std::string name, DeckUnit unit, const std::vector<double>& values) {
    list.push_back({std::move(name), unit, [&values](const Cell& cell) { return values[cell.number]; }});
  };
  const auto addRegion = [&](std::string name, const std::vector<int>& values) {
    list.push_back({std::move(name), {}, [&values](const Cell& cell) { return values[cell.number] + 1.0; }, true});
  };
  const auto addFluid = [&](std::string name, DeckUnit unit, double CellReport::*value) {
    list.push_back({std::move(name), unit, [value](const Cell& cell) { return cell.fluids->*value; }});
  };
  const auto addPhases = [&](const char* name, DeckUnit unit, PerPhase<double> CellReport::*values) {
    constexpr PerPhase<const char*> kPrefixes{"water_", "oil_", "gas_"};
    for (int phase = 0; phase < kPhases; ++phase) {
      list.push_back({std::string{kPrefixes[phase]} + name, unit,
                      [values, phase](const Cell& cell) { return (cell.fluids->*values)[phase]; }});
    }
  };

  for (int axis = 0; axis < 3; ++axis) {
    list.push_back({{"IJK"[axis]}, {}, [axis](const Cell& cell) { return cell.index[axis] + 1.0; }, true});
  }
  list.push_back({"x", units.length, [](const Cell& cell) { return cell.center.x; }});
  list.push_back({"y", units.length, [](const Cell& cell) { return cell.center.y; }});
  addRock("depth", units.length, grid.depth);
  addRock("bulk_volume", units.reservoirVolume, grid.bulkVolume);
  addRock("porosity", {}, grid.porosity);
  addRock("net_to_gross", {}, grid.netToGross);
  for (int axis = 0; axis < 3; ++axis) {
    addRock(std::string{"permeability_"} + "xyz"[axis], units.permeability, grid.permeability[axis]);
  }
  addRegion("pvt_region", grid.pvtRegion);
  addRegion("saturation_region", grid.saturationRegion);
  addFluid("pore_volume", units.reservoirVolume, &CellReport::poreVolume);
  addFluid("pressure", units.pressure, &CellReport::pressure);
  addPhases("saturation", {}, &CellReport::saturation);
  addFluid("rs", units.gasOilRatio, &CellReport::rs);
  addFluid("rv", units.oilGasRatio, &CellReport::rv);
  addFluid("pcow", units.pressure, &CellReport::pcow);
  addFluid("pcgo", units.pressure, &CellReport::pcgo);
  addFluid("mixture_density", units.density, &CellReport::mixtureDensity);
  addPhases("density", units.density, &CellReport::density);
  addPhases("viscosity", units.viscosity, &CellReport::viscosity);
  addPhases("relative_permeability", {}, &CellReport::relativePermeability);
  return list;
}

std::string asciiLabelOf(const DeckUnit& unit) {
  constexpr std::string_view kCubed = "³";
  std::string label{unit.label};
  for (std::size_t at = label.find(kCubed); at != std::string::npos; at = label.find(kCubed)) {
    label.replace(at, kCubed.size(), 1, '3');
  }
  return label;
}

void forEachCell(const Grid& grid, const Snapshot& snapshot, const std::function<void(const Cell&)>& visit) {
  forEachBatch(snapshot.cells, grid.cellCount(), [&](int number, const std::vector<CellReport>& batch) {
    for (const CellReport& fluids : batch) {
      visit({number, grid.indexOfCell(number), centerOf(cornersOf(grid, grid.placeOfCell[number])), &fluids});
      ++number;
    }
  });
}

void writeCsv(const fs::path& path, const Case& deck, const Snapshot& snapshot) {
  const std::vector<Property> properties = propertiesOf(deck);
  AtomicFile file{path};
  std::string line;
  for (const Property& property : properties) {
    line += property.name;
    line += property.unit.label.empty() ? "," : " [" + asciiLabelOf(property.unit) + "],";
  }
  line.back() = '\n';
  file.write(line);
  forEachCell(deck.grid, snapshot, [&](const Cell& cell) {
    line.clear();
    for (const Property& property : properties) {
      appendRounded(line, property.read(cell) / property.unit.inSi);
      line += ',';
    }
    line.back() = '\n';
    file.write(line);
  });
  file.commit();
}

/// With z upwards. Cells that meet at a corner share its point, which lets a viewer leave out the faces between them.
void addShapes(HexahedronMesh& mesh, const Grid& grid, double lengthUnit) {
  constexpr std::array kRoundFaces{0, 1, 3, 2, 4, 5, 7, 6};
  // Cells come layer by layer, and the four round a pillar give it at most eight points in each.
  constexpr std::ptrdiff_t kRecent = 16;
  std::vector<std::vector<std::int64_t>> onPillar(grid.pillars.size() / 6);
  mesh.corners.reserve(kRoundFaces.size() * grid.placeOfCell.size());
  for (const int place : grid.placeOfCell) {
    const glm::ivec3 index = grid.indexOfPlace(place);
    Corners corners = cornersOf(grid, place);
    for (glm::dvec3& corner : corners) {
      corner *= glm::dvec3{1, 1, -1} / lengthUnit;
    }
    const bool isMirrored = glm::dot(glm::cross(spanOf(corners, 0), spanOf(corners, 1)), spanOf(corners, 2)) < 0;
    for (const int round : kRoundFaces) {
      const int corner = isMirrored ? round ^ 4 : round;
      const glm::dvec3 point = corners[corner];
      std::vector<std::int64_t>& known =
          onPillar[index.x + (corner & 1) + (grid.size.x + 1) * (index.y + ((corner >> 1) & 1))];
      const auto found = std::find_if(known.end() - std::min(kRecent, std::ssize(known)), known.end(),
                                      [&](std::int64_t other) { return mesh.points[3 * other + 2] == point.z; });
      if (found != known.end()) {
        mesh.corners.push_back(*found);
        continue;
      }
      known.push_back(std::ssize(mesh.points) / 3);
      mesh.corners.push_back(known.back());
      mesh.points.insert(mesh.points.end(), {point.x, point.y, point.z});
    }
  }
}

void writeMesh(const fs::path& path, const Case& deck, const Snapshot& snapshot) {
  const DeckUnit length = unitsOf(deck.units).length;
  HexahedronMesh mesh{.time = snapshot.field->time, .lengthUnit = asciiLabelOf(length)};
  addShapes(mesh, deck.grid, length.inSi);

  const std::vector<Property> properties = propertiesOf(deck);
  const std::size_t count = deck.grid.placeOfCell.size();
  for (const Property& property : properties) {
    CellAttribute& attribute = mesh.attributes.emplace_back();
    attribute.name = property.name;
    attribute.unit = asciiLabelOf(property.unit);
    if (property.isWhole) {
      attribute.values.emplace<std::vector<std::uint32_t>>(count);
    } else {
      attribute.values.emplace<std::vector<float>>(count);
    }
  }
  forEachCell(deck.grid, snapshot, [&](const Cell& cell) {
    for (std::size_t at = 0; at < properties.size(); ++at) {
      const double value = properties[at].read(cell) / properties[at].unit.inSi;
      std::visit([&]<class T>(std::vector<T>& values) { values[cell.number] = static_cast<T>(value); },
                 mesh.attributes[at].values);
    }
  });
  writeVtkHdf(path, mesh);
}

}  // namespace

void requireCellFormat(const fs::path& path) {
  const std::string extension = lowerCaseExtension(path);
  if (extension != ".vtkhdf" && extension != ".csv" && !(extension.empty() && isStream(path))) {
    throw InputError("cannot export a reservoir's cells to " + path.string() +
                     ": the name must end in .vtkhdf or .csv");
  }
}

void exportCells(const fs::path& path, const Case& deck, const Snapshot& snapshot) {
  requireCellFormat(path);
  (lowerCaseExtension(path) == ".vtkhdf" ? writeMesh : writeCsv)(path, deck, snapshot);
}

}  // namespace fluxarium::reservoir
