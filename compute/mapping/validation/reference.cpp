#include "compute/mapping/validation/reference.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/mapping/input/recording.h"
#include "compute/mapping/map/voxel_map.h"
#include "compute/scene/input_error.h"

namespace fluxarium::mapping {
namespace {

constexpr double kLeastOverlap = 0.999;
constexpr double kMostMegabytes = 400;

void fuse(const std::vector<CameraFrame>& frames, VoxelMap& map) {
  for (const CameraFrame& frame : frames) {
    map.integrate(frame.depthImage(), frame.color.view(), frame.worldFromCamera);
  }
}

double intersectionOverUnion(std::int64_t ours, std::int64_t theirs, std::int64_t both) {
  return static_cast<double>(both) / static_cast<double>(ours + theirs - both);
}

Check atMost(std::string name, double got, double limit, std::string unit = {}) {
  return {.name = std::move(name), .unit = std::move(unit), .expected = limit, .got = got, .rule = Check::Rule::AtMost};
}

}  // namespace

std::vector<CameraFrame> decodeFrames(const std::filesystem::path& dataFolder, const ReferenceRecording& recording) {
  const std::filesystem::path folder = dataFolder / "mapping" / recording.folder;
  const std::unique_ptr<FrameSource> source = openRecording({.folder = folder});
  std::vector<CameraFrame> frames;
  while (!source->hasEnded()) {
    if (std::optional<CameraFrame> frame = source->next(std::chrono::seconds{1})) {
      frames.push_back(std::move(*frame));
    }
  }
  if (source->skipped() > 0 || frames.empty()) {
    throw InputError(
        fmt::format("{} is not whole: {} of its frames cannot be used", folder.string(), source->skipped()));
  }
  return frames;
}

Overlap overlapOf(const Snapshot& ours, const BtMap& theirs) {
  MapCounts inTheirs;
  MapCounts inBoth;
  for (const BtChunk& their : theirs.chunks) {
    inTheirs.occupied += their.occupied.count();
    inTheirs.free += their.known.count() - their.occupied.count();
    if (const Chunk* our = ours.view().chunkAt(their.index)) {
      for (int z = 0; z < kChunkSide; ++z) {
        inBoth.occupied += countBits(our->occupied.layers[z] & their.occupied.layers[z]);
        inBoth.free += countBits(our->known.layers[z] & their.known.layers[z] &
                                 ~(our->occupied.layers[z] | their.occupied.layers[z]));
      }
    }
  }
  return {.occupied = intersectionOverUnion(ours.counts().occupied, inTheirs.occupied, inBoth.occupied),
          .free = intersectionOverUnion(ours.counts().free, inTheirs.free, inBoth.free)};
}

std::vector<Check> compareWithOctomap(const Trial& trial, const ReferenceRecording& recording, int centimetres) {
  const BtMap expected =
      readBt(trial.dataFolder / fmt::format("mapping/expected/{}_{}cm.bt", recording.folder, centimetres));
  VoxelMap map{trial.executor, {.voxelSize = centimetres / 100.0}};
  fuse(decodeFrames(trial.dataFolder, recording), map);
  const Overlap overlap = overlapOf(*map.currentSnapshot(), expected);

  const auto named = [&](std::string_view what) { return fmt::format("{} cm: {}", centimetres, what); };
  std::vector<Check> checks{atMost(named("occupied voxels, 1 - IoU"), 1 - overlap.occupied, 1 - kLeastOverlap),
                            atMost(named("free voxels, 1 - IoU"), 1 - overlap.free, 1 - kLeastOverlap)};
  if (centimetres == 1) {
    checks.push_back(atMost(named("device memory"), trial.executor.usedBytes() / 1e6, kMostMegabytes, "MB"));
    checks.push_back(atMost(named("the mirror's memory"), map.usage().hostBytes / 1e6, kMostMegabytes, "MB"));
  }
  return checks;
}

Timing timeFusion(Executor& executor, const std::vector<CameraFrame>& frames, double voxelSize) {
  VoxelMap map{executor, {.voxelSize = voxelSize}};
  const auto begin = std::chrono::steady_clock::now();
  fuse(frames, map);
  const Seconds took = std::chrono::steady_clock::now() - begin;

  map.currentSnapshot();  // So that the mirror's size is that of the whole map.
  double rays = 0;
  double traffic = 2.0 * kBlockBytes * static_cast<double>(map.usage().chunksUpdated);
  for (const CameraFrame& frame : frames) {
    rays += std::ranges::count_if(frame.depth.pixels, [](std::uint16_t depth) { return depth != 0; });
    traffic += static_cast<double>(std::span{frame.depth.pixels}.size_bytes());
  }
  return {.secondsPerStep = took.count() / frames.size(),
          .repeats = 1,
          .steps = std::ssize(frames),
          .workPerStep = rays / frames.size(),
          .bytes = static_cast<double>(executor.peakBytes()),
          .hostBytes = static_cast<double>(map.usage().hostBytes),
          .traffic = traffic / frames.size(),
          .voxels = static_cast<double>(map.counts().occupied + map.counts().free)};
}

}  // namespace fluxarium::mapping
