#pragma once

#include "compute/io/grid_file.h"
#include "compute/io/point_file.h"

namespace fluxarium {

/// Version 1.0 of VTKHDF: an unstructured grid in one piece, with a vertex or a cube for each point. Reached through
/// writePoints, which checks the cloud.
void writeVtkHdf(const std::filesystem::path& path, const PointCloud& cloud);

/// An image. A flat one gets two equal layers, since it would crash some versions of ParaView. Reached through
/// writeGrid.
void writeVtkHdf(const std::filesystem::path& path, const ScalarGrid& grid);

/// A value for each cell.
struct CellAttribute {
  std::string name;  ///< One word.
  std::string unit;  ///< In ASCII; empty for a plain number.
  std::variant<std::vector<float>, std::vector<std::uint32_t>> values;
};

struct HexahedronMesh {
  double time = 0;
  std::string lengthUnit;
  std::vector<double> points;  ///< x, y and z of each.
  /// Eight points for each cell: round one face, anticlockwise from inside the cell, then those opposite to them.
  std::vector<std::int64_t> corners;
  std::vector<CellAttribute> attributes;
};

/// Likewise, with each unit as an attribute of its dataset.
void writeVtkHdf(const std::filesystem::path& path, const HexahedronMesh& mesh);

}  // namespace fluxarium
