#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "compute/scene/voxel_grid.h"

// A finished voxel map, as the other solvers take it. z is up.
namespace fluxarium {

/// What is known of a voxel: one of the first two, or kOccupied plus its ID.
using VoxelState = std::uint32_t;
inline constexpr VoxelState kUnseen = 0;
inline constexpr VoxelState kFree = 1;
inline constexpr VoxelState kOccupied = 2;

/// Voxels in one state.
struct ScanBlock {
  glm::ivec3 begin{0};
  glm::ivec3 end{0};
  VoxelState state = kFree;

  bool operator==(const ScanBlock&) const = default;
};

struct Scan {
  double voxelSize = 0;
  std::vector<ScanBlock> blocks;  ///< What none of them holds is unseen.

  bool operator==(const Scan&) const = default;
};

inline constexpr std::string_view kScanExtension = ".voxels";

bool isBuiltInScan(const std::filesystem::path& name);
/// A .voxels, a .bt, or the name of a built-in scan. Throws InputError, as do all that follow.
Scan readScan(const std::filesystem::path& path);
Scan readBtScan(const std::filesystem::path& path);
/// `name` stands for the text in messages.
Scan parseVoxels(std::string_view text, const std::string& name);
/// The blocks must be rows along x. Those that follow each other share a line.
std::string voxelsText(const Scan& scan);

/// The states of a block of voxels, unless it is too large.
VoxelGrid<VoxelState> statesOf(const Scan& scan, glm::dvec3 begin, glm::dvec3 end);

}  // namespace fluxarium
