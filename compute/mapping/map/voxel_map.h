#pragma once

#include <glm/mat4x4.hpp>
#include <span>

#include "compute/device/executor.h"
#include "compute/mapping/map/map_settings.h"
#include "compute/mapping/map/snapshot.h"

namespace fluxarium::mapping {

/// What the host knows of a chunk without asking the device.
struct ChunkSummary {
  glm::ivec3 index{0};
  int occupiedCount = 0;
  int knownCount = 0;
  /// The VoxelMap::revision at which it last changed while it held an occupied voxel, or lost its last one.
  std::uint64_t surfaceRevision = 0;
};

struct MapUsage {
  std::size_t deviceBytes = 0;      ///< What the cap limits.
  std::size_t hostBytes = 0;        ///< The mirror's chunks.
  std::int64_t chunksAway = 0;      ///< Now in the mirror alone, because of the cap.
  std::int64_t chunksMirrored = 0;  ///< Copies to the host, all told.
  std::int64_t chunksUpdated = 0;   ///< Visits of kernels that may change them, all told.
};

/// An occupancy map in an executor's memory, and its mirror on the host. One thread drives it and the executor, which
/// must outlive it; any thread may call mirror(). Each call's work is complete on return, but for the mirror's.
class VoxelMap {
public:
  /// Throws InputError for settings that make no sense.
  VoxelMap(Executor& executor, const MapSettings& settings);
  ~VoxelMap();
  VoxelMap(const VoxelMap&) = delete;
  VoxelMap& operator=(const VoxelMap&) = delete;

  /// Fuses a frame. The camera's axes are x right, y down and z forward, and the pose is used as it is given. Colours
  /// and labels may be empty; at another size than the depths, they cover the same field of view. Throws InputError,
  /// with the map as it was, for a pose that is not rigid, unusable intrinsics, or a frame that no memory would hold.
  void integrate(const DepthImage& depth, ImageView<Rgb> color, const glm::dmat4& worldFromCamera,
                 ImageView<std::uint16_t> labels = {});

  /// Puts chunks from the host in place of those with the same indices, each of which comes once. Of each it reads
  /// `index`, `known`, `logOdds`, `paint` and `ids`. The `frames` that went into them are added to the map's.
  void load(std::span<const Chunk* const> chunks, std::int64_t frames = 0);

  const MapSettings& settings() const;
  /// For later frames, but a new threshold holds at once for the whole map. Throws InputError, with nothing changed.
  void setSensorModel(const SensorModel& sensor);
  void setMirrorEvery(int frames);

  /// For kernels on the executor, until the map next changes. It reaches the chunks that are away, too.
  MapView view() const;
  MapCounts counts() const;
  MapUsage usage() const;
  std::int64_t frames() const;
  /// Rises with every change.
  std::uint64_t revision() const;
  /// Every chunk. A chunk keeps its place in this list, and new ones go at its end.
  std::span<const ChunkSummary> chunks() const;

  /// The newest snapshot that has reached the host. Never waits, and is never null.
  std::shared_ptr<const Snapshot> mirror() const;
  /// Starts to bring the mirror up to date, ahead of its turn.
  void refreshMirror();
  /// Does that and waits for it.
  std::shared_ptr<const Snapshot> currentSnapshot();

private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fluxarium::mapping
