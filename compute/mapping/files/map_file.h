#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "compute/mapping/map/snapshot.h"
#include "compute/scan/bt_check.h"

// Maps in files: OctoMap's .bt in and out, and the exports.
namespace fluxarium::mapping {

class VoxelMap;

/// Loads a .bt into a map of the file's voxel size. Its voxels get the log-odds at which the map's sensor model clamps.
/// Throws InputError, with the map as it was, for a file that is damaged or that would not fit in memory.
void loadBt(const std::filesystem::path& path, VoxelMap& map);

struct MapExportOptions {
  glm::ivec3 up{0, 0, 1};  ///< A world axis or its opposite.
  /// The band of heights that a costmap flattens, in metres along `up` from the world's origin. By default it runs
  /// from 0.15 m to 1.5 m above the floor, which is found in the map.
  std::optional<double> costmapFrom;
  std::optional<double> costmapTo;
  double time = 0;  ///< s, for the formats that record it.
};

/// As map.up has it: "z", "-y".
std::string nameOfAxis(glm::ivec3 axis);

/// Throws InputError unless exportMap knows the extension, or if a costmap's folder exists and would refuse either
/// file.
void requireMapFormat(const std::filesystem::path& path);

/// By extension, and atomically. A .bt holds free and occupied space; .ply, .csv and .vtkhdf hold the occupied voxels
/// with colour, ID, hits and probability; .pgm or .yaml writes both files of a ROS costmap. A .voxels holds free and
/// occupied space with IDs, turned upright. A stream with no extension gets CSV. Throws InputError for a map that the
/// format cannot hold, and for a costmap whose band holds nothing of the map.
void exportMap(const std::filesystem::path& path, const Snapshot& map, const MapExportOptions& options = {});

}  // namespace fluxarium::mapping
