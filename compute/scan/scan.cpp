#include "compute/scan/scan.h"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>

#include "compute/io/atomic_file.h"
#include "compute/scene/input_error.h"
#include "compute/scene/input_file.h"
#include "compute/scene/units.h"
#include "resources/resources.h"

namespace fluxarium {
namespace {

constexpr FileRole kVoxelsFile{.noun = "map", .form = "text that the mapping solver exports", .megabytes = 1000};

std::string resourcePathOf(const std::filesystem::path& name) {
  return fmt::format("scans/{}{}", name.string(), kScanExtension);
}

}  // namespace

bool isBuiltInScan(const std::filesystem::path& name) {
  return std::ranges::count(resources(), resourcePathOf(name), &Resource::path) > 0;
}

Scan readScan(const std::filesystem::path& path) {
  if (isBuiltInScan(path)) {
    return parseVoxels(resource(resourcePathOf(path)), path.string());
  }
  const std::string extension = lowerCaseExtension(path);
  if (extension == ".bt") {
    return readBtScan(path);
  }
  if (extension != kScanExtension) {
    throw InputError(
        fmt::format("cannot use {} as a map: the name must end in .voxels or .bt; `fluxarium run INPUT "
                    "--export map.voxels` makes one from a recording",
                    path.string()));
  }
  return parseVoxels(readText(path, kVoxelsFile), path.string());
}

VoxelGrid<VoxelState> statesOf(const Scan& scan, glm::dvec3 begin, glm::dvec3 end) {
  constexpr double kMostVoxels = 250e6;
  constexpr double kFarthest = 1e9;
  const glm::dvec3 size = glm::max(end - begin, 0.0);
  const double count = size.x * size.y * size.z;
  if (count > kMostVoxels || glm::any(glm::greaterThan(glm::max(-begin, end), glm::dvec3{kFarthest}))) {
    throw InputError(
        fmt::format("{:.3g} voxels of {} are too many, as the most is {:.3g}; use a smaller domain or a coarser map",
                    count, formatQuantity(scan.voxelSize, "m"), kMostVoxels));
  }
  VoxelGrid<VoxelState> states{scan.voxelSize, begin, begin + size};
  for (const ScanBlock& block : scan.blocks) {
    forEachVoxel(glm::max(block.begin, states.begin), glm::min(block.end, states.end),
                 [&](glm::ivec3 voxel) { states[voxel] = block.state; });
  }
  return states;
}

}  // namespace fluxarium
