#include "compute/mapping/files/map_file.h"

#include <fmt/core.h>

#include <cmath>

#include "compute/io/atomic_file.h"
#include "compute/io/point_file.h"
#include "compute/mapping/files/bt_file.h"
#include "compute/mapping/files/costmap.h"
#include "compute/mapping/files/map_scan.h"
#include "compute/mapping/map/voxel_map.h"
#include "compute/scene/input_error.h"
#include "compute/scene/progress.h"

namespace fluxarium::mapping {
namespace {

namespace fs = std::filesystem;

enum class Format { Bt, Voxels, Points, Costmap };

Format formatOf(const fs::path& path) {
  const std::string extension = lowerCaseExtension(path);
  if (extension == ".bt") {
    return Format::Bt;
  }
  if (extension == kScanExtension) {
    return Format::Voxels;
  }
  if (extension == ".pgm" || extension == ".yaml") {
    return Format::Costmap;
  }
  if (extension == ".ply" || extension == ".vtkhdf" || extension == ".csv" || (extension.empty() && isStream(path))) {
    return Format::Points;
  }
  throw InputError(
      fmt::format("cannot export a map to {}: the name must end in .bt, .voxels, .ply, .vtkhdf, .csv, .pgm or .yaml",
                  path.string()));
}

PointCloud occupiedVoxels(const Snapshot& map, double time) {
  const double voxelSize = map.view().voxelSize;
  std::vector<double> centers;
  std::vector<std::uint8_t> colors;
  std::vector<std::uint32_t> ids;
  std::vector<std::uint32_t> hits;
  std::vector<float> probabilities;
  for (const Chunk* chunk : map.chunks()) {
    for (int place = 0; place < kVoxelsInChunk; ++place) {
      if (!chunk->occupied.has(place)) {
        continue;
      }
      const Voxel voxel = chunk->voxel(place);
      // At the usual sizes a quotient gives 0.075 where a product gives 0.07500000000000001.
      const glm::dvec3 center = (glm::dvec3{voxel.index} + 0.5) / (1 / voxelSize);
      centers.insert(centers.end(), {center.x, center.y, center.z});
      colors.insert(colors.end(), {voxel.color.r, voxel.color.g, voxel.color.b});
      ids.push_back(voxel.id);
      hits.push_back(voxel.hits);
      probabilities.push_back(static_cast<float>(probabilityOf(voxel.logOdds)));
    }
  }
  PointCloud cloud{.time = time, .positions = std::move(centers), .colors = std::move(colors), .cubeSide = voxelSize};
  cloud.attributes.push_back({"id", 1, std::move(ids)});
  cloud.attributes.push_back({"hits", 1, std::move(hits)});
  cloud.attributes.push_back({"probability", 1, std::move(probabilities)});
  return cloud;
}

Chunk expand(const BtChunk& bits, float freeLogOdds, float occupiedLogOdds) {
  Chunk chunk{.index = bits.index, .known = bits.known};
  for (int place = 0; place < kVoxelsInChunk; ++place) {
    if (bits.known.has(place)) {
      chunk.logOdds[place] = bits.occupied.has(place) ? occupiedLogOdds : freeLogOdds;
    }
  }
  return chunk;
}

}  // namespace

void loadBt(const fs::path& path, VoxelMap& map) {
  constexpr std::size_t kChunksAtOnce = 4096;
  constexpr double kHeaderRounding = 1e-5;  // OctoMap writes six digits.
  const BtMap file = readBt(path);
  const MapSettings settings = map.settings();
  if (std::abs(file.voxelSize / settings.voxelSize - 1) > kHeaderRounding) {
    throw InputError(fmt::format("cannot load {}: its voxels are {:g} m, and the map's are {:g} m", path.string(),
                                 file.voxelSize, settings.voxelSize));
  }
  const float freeLogOdds = logOddsOf(settings.sensor.clampMin);
  const float occupiedLogOdds = logOddsOf(settings.sensor.clampMax);
  std::vector<Chunk> batch(std::min(kChunksAtOnce, file.chunks.size()));
  std::vector<const Chunk*> filled;
  for (const BtChunk& bits : file.chunks) {
    batch[filled.size()] = expand(bits, freeLogOdds, occupiedLogOdds);
    filled.push_back(&batch[filled.size()]);
    if (filled.size() == batch.size() || &bits == &file.chunks.back()) {
      reportProgress("Loading the map",
                     static_cast<double>(&bits - file.chunks.data()) / static_cast<double>(file.chunks.size()));
      map.load(filled);
      filled.clear();
    }
  }
}

void requireMapFormat(const fs::path& path) {
  std::error_code ignored;
  // The folder may be one that the run has yet to make.
  if (formatOf(path) == Format::Costmap && fs::is_directory(path.parent_path() / ".", ignored)) {
    for (const fs::path& part : costmapPaths(path)) {
      requireWritable(part);
    }
  }
}

void exportMap(const fs::path& path, const Snapshot& map, const MapExportOptions& options) {
  switch (formatOf(path)) {
    case Format::Bt:
      writeBt(path, map);
      break;
    case Format::Voxels:
      writeAtomically(path, voxelsText(scanOf(map, options.up)));
      break;
    case Format::Points:
      writePoints(path, occupiedVoxels(map, options.time));
      break;
    case Format::Costmap:
      writeCostmap(path, map, options);
      break;
  }
}

}  // namespace fluxarium::mapping
