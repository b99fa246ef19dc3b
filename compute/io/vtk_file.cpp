#include "compute/io/vtk_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "compute/io/hdf5_file.h"

namespace fluxarium {
namespace {

struct CellKind {
  std::uint8_t code;
  std::size_t corners;
};

constexpr CellKind kVertex{1, 1};
constexpr CellKind kVoxel{11, 8};  ///< Its corners are ordered by z, then y, then x.
constexpr CellKind kHexahedron{12, 8};

void addCells(Hdf5File& file, CellKind kind, std::span<const double> points,
              std::span<const std::int64_t> connectivity) {
  const std::size_t cells = connectivity.size() / kind.corners;
  std::vector<std::int64_t> offsets(cells + 1);
  for (std::size_t cell = 0; cell <= cells; ++cell) {
    offsets[cell] = static_cast<std::int64_t>(cell * kind.corners);
  }
  const auto addCount = [&](const std::string& name, std::size_t count) {
    file.addDataset("/VTKHDF/NumberOf" + name, std::array{static_cast<std::int64_t>(count)});
  };
  addCount("Points", points.size() / 3);
  addCount("Cells", cells);
  addCount("ConnectivityIds", connectivity.size());
  file.addDataset("/VTKHDF/Points", points, 3);
  file.addDataset("/VTKHDF/Connectivity", connectivity);
  file.addDataset("/VTKHDF/Offsets", offsets);
  file.addDataset("/VTKHDF/Types", std::vector(cells, kind.code));
}

void addVertices(Hdf5File& file, std::span<const double> positions) {
  std::vector<std::int64_t> counting(positions.size() / 3);
  std::iota(counting.begin(), counting.end(), 0);
  addCells(file, kVertex, positions, counting);
}

/// Neighbours share their corners, which lets a viewer leave out the faces between them.
void addCubes(Hdf5File& file, std::span<const double> centers, double side) {
  constexpr std::uint64_t kCornersAcross = (std::uint64_t{1} << 21U) + 1;
  constexpr std::array<std::uint64_t, 3> kStride{1, kCornersAcross, kCornersAcross * kCornersAcross};
  std::array<double, 3> least{};
  least.fill(std::numeric_limits<double>::infinity());
  for (std::size_t at = 0; at < centers.size(); ++at) {
    least[at % 3] = std::min(least[at % 3], centers[at]);
  }

  std::vector<std::uint64_t> corners;
  corners.reserve(centers.size() / 3 * kVoxel.corners);
  for (std::size_t at = 0; at < centers.size(); at += 3) {
    std::uint64_t first = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      first += std::llround((centers[at + axis] - least[axis]) / side) * kStride[axis];
    }
    for (std::uint64_t corner = 0; corner < kVoxel.corners; ++corner) {
      corners.push_back(first + (corner & 1U) + (corner >> 1U & 1U) * kStride[1] + (corner >> 2U) * kStride[2]);
    }
  }
  std::vector<std::uint64_t> distinct = corners;
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

  std::vector<double> points;
  points.reserve(3 * distinct.size());
  for (const std::uint64_t corner : distinct) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      points.push_back(least[axis] + (static_cast<double>(corner / kStride[axis] % kCornersAcross) - 0.5) * side);
    }
  }
  std::vector<std::int64_t> connectivity(corners.size());
  std::ranges::transform(corners, connectivity.begin(), [&](std::uint64_t corner) {
    return std::ranges::lower_bound(distinct, corner) - distinct.begin();
  });
  addCells(file, kVoxel, points, connectivity);
}

void addRoot(Hdf5File& file, std::string_view type = "UnstructuredGrid") {
  constexpr std::array<std::int64_t, 2> kVersion{1, 0};
  file.addGroup("/VTKHDF");
  file.addAttribute("/VTKHDF", "Version", kVersion);
  file.addAttribute("/VTKHDF", "Type", type);
}

void addTime(Hdf5File& file, double time) {
  file.addGroup("/VTKHDF/FieldData");
  file.addDataset("/VTKHDF/FieldData/time", std::array{time});
}

}  // namespace

void writeVtkHdf(const std::filesystem::path& path, const PointCloud& cloud) {
  Hdf5File file{path};
  addRoot(file);
  const bool cubes = cloud.cubeSide > 0;
  if (cubes) {
    addCubes(file, cloud.positions, cloud.cubeSide);
  } else {
    addVertices(file, cloud.positions);
  }
  const std::string data = cubes ? "/VTKHDF/CellData" : "/VTKHDF/PointData";
  file.addGroup(data);
  if (cloud.colors) {
    file.addDataset(data + "/color", *cloud.colors, 3);
  }
  for (const PointAttribute& attribute : cloud.attributes) {
    const auto numbers = std::visit([](const auto& list) -> Hdf5File::Numbers { return list; }, attribute.values);
    file.addDataset(data + '/' + attribute.name, numbers, attribute.components);
  }
  addTime(file, cloud.time);
  file.commit();
}

void writeVtkHdf(const std::filesystem::path& path, const ScalarGrid& grid) {
  Hdf5File file{path};
  const int layers = grid.depth > 0 ? grid.depth : 2;
  addRoot(file, "ImageData");
  file.addAttribute("/VTKHDF", "WholeExtent",
                    std::array<std::int64_t, 6>{0, grid.width - 1, 0, grid.height - 1, 0, layers - 1});
  file.addAttribute("/VTKHDF", "Origin", std::array{grid.origin.x, grid.origin.y, grid.origin.z});
  file.addAttribute("/VTKHDF", "Spacing", std::array{grid.spacing, grid.spacing, grid.spacing});
  file.addAttribute("/VTKHDF", "Direction", std::array<double, 9>{1, 0, 0, 0, 1, 0, 0, 0, 1});
  file.addGroup("/VTKHDF/PointData");
  file.addAttribute("/VTKHDF/PointData", "Scalars", grid.name);
  const auto add = [&](const std::string& name, const std::vector<float>& values) {
    std::vector<float> twice;
    for (int copy = 0; copy < 2 && grid.depth == 0; ++copy) {
      twice.insert(twice.end(), values.begin(), values.end());
    }
    file.addBlock("/VTKHDF/PointData/" + name, grid.depth > 0 ? values : twice, layers, grid.width);
  };
  add(grid.name, grid.values);
  for (const auto& [name, values] : grid.others) {
    add(name, values);
  }
  file.commit();
}

void writeVtkHdf(const std::filesystem::path& path, const HexahedronMesh& mesh) {
  Hdf5File file{path};
  const auto addUnit = [&](const std::string& dataset, std::string_view unit) {
    if (!unit.empty()) {
      file.addAttribute(dataset, "unit", unit);
    }
  };
  addRoot(file);
  addCells(file, kHexahedron, mesh.points, mesh.corners);
  addUnit("/VTKHDF/Points", mesh.lengthUnit);
  file.addGroup("/VTKHDF/CellData");
  for (const CellAttribute& attribute : mesh.attributes) {
    const std::string dataset = "/VTKHDF/CellData/" + attribute.name;
    file.addDataset(dataset, std::visit([](const auto& list) -> Hdf5File::Numbers { return list; }, attribute.values));
    addUnit(dataset, attribute.unit);
  }
  addTime(file, mesh.time);
  addUnit("/VTKHDF/FieldData/time", "s");
  file.commit();
}

}  // namespace fluxarium
