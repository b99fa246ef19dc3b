#include "compute/mapping/map/voxel_map.h"

#include <fmt/core.h>

#include <unordered_set>

#include "compute/device/for_each_item.h"
#include "compute/device/reachable_memory.h"
#include "compute/mapping/map/checks.h"
#include "compute/mapping/map/chunk_store.h"
#include "compute/mapping/map/frame_marker.h"
#include "compute/scene/input_error.h"

namespace fluxarium::mapping {
namespace {

std::size_t capOf(const Executor& executor, const MapSettings& settings) {
  if (executor.backend() == Backend::Cpu) {
    return settings.memoryCap > 0 ? settings.memoryCap : std::numeric_limits<std::size_t>::max();
  }
  // A cap that the card cannot meet would end in a failed allocation, and the map would be lost.
  const std::size_t free = executor.freeBytes();
  return std::max(kLeastMemoryCap, settings.memoryCap > 0 ? std::min(settings.memoryCap, free / 5 * 4) : free / 2);
}

OddsRule ruleOf(const SensorModel& sensor) {
  return {logOddsOf(sensor.hit), logOddsOf(sensor.miss), logOddsOf(sensor.clampMin), logOddsOf(sensor.clampMax),
          logOddsOf(sensor.threshold)};
}

}  // namespace

class VoxelMap::Parts {
public:
  Parts(Executor& target, const MapSettings& given)
      : executor{&target},
        settings{given},
        marker{target, given.voxelSize},
        store{target, given.voxelSize, capOf(target, given)},
        workLift{target, kFirstListSize * sizeof(ChunkWork)},
        mirror{target.backend(), given.voxelSize, store.hostPool()} {
    reserveOutcomes(kFirstListSize);
  }

  ChunkOutcome* reserveOutcomes(std::size_t count) {
    if (count > mostOutcomes) {
      outcomes = allocateReachable(executor->backend(), 2 * count * sizeof(ChunkOutcome));
      mostOutcomes = 2 * count;
    }
    return reinterpret_cast<ChunkOutcome*>(outcomes.get());
  }

  /// Runs `kernelFor(work)` over the rows of enrolled chunks, in as many batches as the cap demands.
  template <class KernelFor>
  void change(std::span<const Want> wants, const char* label, const KernelFor& kernelFor, bool allChange = false) {
    constexpr std::size_t kMostInBatch = 1 << 20;  // Keeps a launch short, and its items within an int.
    ++revision;
    while (!wants.empty()) {
      std::vector<ChunkWork> batch = store.bringIn(wants.first(std::min(wants.size(), kMostInBatch)), eye);
      const int count = static_cast<int>(batch.size());
      ChunkWork* work = workLift.take(std::span{batch});
      ChunkOutcome* results = reserveOutcomes(batch.size());
      forEachItem(*executor, label, {count * kRowsInChunk, kChunkSide}, kernelFor(work));
      forEachItem(*executor, "mapping/count_voxels", {count, 16}, CountVoxels{work, results});
      executor->synchronize();
      for (int i = 0; i < count; ++i) {
        results[i].changed |= allChange ? 1 : 0;
        store.note(wants[i].entry, results[i], revision);
      }
      wants = wants.subspan(count);
    }
  }

  void classify(std::span<const Want> wants, bool allChange) {
    const float threshold = logOddsOf(settings.sensor.threshold);
    change(
        wants, "mapping/classify_rows",
        [&](ChunkWork* jobs) {
          return ClassifyRows{jobs, threshold};
        },
        allChange);
  }

  Executor* executor;
  MapSettings settings;
  FrameMarker marker;
  ChunkStore store;
  Lift workLift;
  std::shared_ptr<std::byte> outcomes;
  std::size_t mostOutcomes = 0;
  glm::dvec3 eye{0};  ///< Of the last frame, in voxels.
  std::int64_t frames = 0;
  std::uint64_t revision = 0;
  std::int64_t mirroredFrames = 0;
  std::uint64_t mirroredRevision = 0;
  Mirror mirror;  ///< Last, so that its copying ends before the store's blocks go.
};

VoxelMap::VoxelMap(Executor& executor, const MapSettings& settings) {
  requireUsable(settings);
  parts_ = std::make_unique<Parts>(executor, settings);
}

VoxelMap::~VoxelMap() = default;

void VoxelMap::integrate(const DepthImage& depth, ImageView<Rgb> color, const glm::dmat4& worldFromCamera,
                         ImageView<std::uint16_t> labels) {
  Parts& map = *parts_;
  requireUsable(depth, worldFromCamera, map.settings.voxelSize);
  const std::span<const MarkedChunk> marked =
      map.marker.mark(depth, color, labels, worldFromCamera, map.settings.sensor.range);
  const MarkedFrame frame = map.marker.choosePixels();

  std::vector<Want> wants;
  wants.reserve(marked.size());
  for (const MarkedChunk& chunk : marked) {
    const bool hasHits = chunk.hasHits != 0;
    wants.push_back({chunkOf(indexOf(chunk.tag)), chunk.slot, hasHits, hasHits && !labels.empty()});
  }
  const glm::dvec3 eye = glm::dvec3{worldFromCamera[3]} / map.settings.voxelSize;
  map.store.enroll(wants, eye);
  map.eye = eye;

  map.mirror.waitForCopies();
  const OddsRule rule = ruleOf(map.settings.sensor);
  map.change(wants, "mapping/update_rows", [&](ChunkWork* jobs) { return UpdateRows{jobs, frame, rule}; });
  if (++map.frames - map.mirroredFrames >= map.settings.mirrorEvery) {
    refreshMirror();
  } else {
    map.mirror.expect(map.store.blocksDue() * 3 / 2);  // The frames until its turn will change more.
  }
}

void VoxelMap::load(std::span<const Chunk* const> chunks, std::int64_t frames) {
  Parts& map = *parts_;
  std::vector<Want> wants;
  std::unordered_set<Key> seen;
  for (const Chunk* chunk : chunks) {
    const glm::ivec3 index = chunk->index;
    if (index != glm::clamp(index, -kReach / kChunkSide, kReach / kChunkSide - 1) ||
        !seen.insert(keyOf(index)).second) {
      throw InputError(
          fmt::format("chunk ({}, {}, {}) is out of a map's reach, or is given twice", index.x, index.y, index.z));
    }
    wants.push_back({.index = index, .slot = static_cast<std::int32_t>(wants.size())});
  }
  map.store.enroll(wants, map.eye);
  map.mirror.waitForCopies();
  for (const Want& want : wants) {
    map.store.replace(want.entry, *chunks[want.slot]);
  }
  map.classify(wants, true);
  map.frames += frames;
}

const MapSettings& VoxelMap::settings() const {
  return parts_->settings;
}

void VoxelMap::setSensorModel(const SensorModel& sensor) {
  Parts& map = *parts_;
  requireUsable(sensor);
  if (std::exchange(map.settings.sensor, sensor).threshold == sensor.threshold) {
    return;
  }
  std::vector<Want> wants;
  for (const ChunkSummary& chunk : chunks()) {
    wants.push_back({.index = chunk.index});
  }
  map.store.enroll(wants, map.eye);
  map.mirror.waitForCopies();
  map.classify(wants, false);
}

void VoxelMap::setMirrorEvery(int frames) {
  MapSettings settings = parts_->settings;
  settings.mirrorEvery = frames;
  requireUsable(settings);
  parts_->settings = settings;
}

MapView VoxelMap::view() const {
  return parts_->store.view();
}

MapCounts VoxelMap::counts() const {
  return parts_->store.counts();
}

MapUsage VoxelMap::usage() const {
  return parts_->store.usage();
}

std::int64_t VoxelMap::frames() const {
  return parts_->frames;
}

std::uint64_t VoxelMap::revision() const {
  return parts_->revision;
}

std::span<const ChunkSummary> VoxelMap::chunks() const {
  return parts_->store.summaries();
}

std::shared_ptr<const Snapshot> VoxelMap::mirror() const {
  return parts_->mirror.newest();
}

void VoxelMap::refreshMirror() {
  Parts& map = *parts_;
  if (map.mirroredRevision != map.revision) {
    MirrorUpdate update = map.store.takeChanges();
    update.frames = map.frames;
    map.mirror.submit(std::move(update));
    map.mirroredFrames = map.frames;
    map.mirroredRevision = map.revision;
  }
}

std::shared_ptr<const Snapshot> VoxelMap::currentSnapshot() {
  refreshMirror();
  parts_->mirror.waitForSnapshots();
  return mirror();
}

}  // namespace fluxarium::mapping
