#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

// OctoMap's reader trusts its input and reports on the terminal, so it gets only what has passed these checks.
namespace fluxarium {

inline constexpr std::string_view kBtFirstLine = "# Octomap OcTree binary file";
/// The root is at depth 0 and a voxel at this one.
inline constexpr int kBtDepth = 16;
inline constexpr int kBtChunkDepth = kBtDepth - 3;

/// A .bt whose tree is whole, and as large as its header says.
struct CheckedBt {
  double voxelSize = 0;
  std::string tree;  ///< Empty for an empty map.
  std::int64_t nodes = 0;
  std::int64_t chunks = 0;       ///< With its merged nodes expanded.
  std::int64_t superChunks = 0;  ///< At most.
};

// Both throw InputError: "cannot read PATH: CAUSE".

CheckedBt readCheckedBt(const std::filesystem::path& path);
/// In metres, from the header alone.
double readBtVoxelSize(const std::filesystem::path& path);

}  // namespace fluxarium
