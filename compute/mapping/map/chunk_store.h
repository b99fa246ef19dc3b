#pragma once

#include <array>
#include <unordered_map>

#include "compute/mapping/map/mirror.h"
#include "compute/mapping/map/update.h"
#include "compute/mapping/map/voxel_map.h"

namespace fluxarium::mapping {

/// A chunk that a kernel is about to write to.
struct Want {
  glm::ivec3 index{0};
  std::int32_t slot = 0;  ///< Passed on to its ChunkWork.
  bool paint = false;     ///< Whether it needs these, if it has none yet.
  bool ids = false;
  int entry = -1;  ///< Its place in the store's lists.
};

/// Decides, on the host, where each chunk lies, and keeps the device's index in step. A chunk that the cap has sent
/// away stays in that index by its address in the mirror.
class ChunkStore {
public:
  /// `cap` is in bytes.
  ChunkStore(Executor& executor, double voxelSize, std::size_t cap);

  /// Gives each its entry, and may reorder them. `eye` is in voxels. Throws InputError, with nothing changed, if the
  /// index would fill the cap or the map the host's memory.
  void enroll(std::vector<Want>& wants, glm::dvec3 eye);
  /// Puts a copy of `chunk` in place of an entry's contents. It must then be brought in and counted.
  void replace(int entry, const Chunk& chunk);
  /// Makes writable as many of `wants`, from the first on, as the cap allows: at least one. Others may be sent away,
  /// the farthest from `eye` first. The executor must have finished the batch before.
  std::vector<ChunkWork> bringIn(std::span<const Want> wants, glm::dvec3 eye);
  void note(int entry, const ChunkOutcome& outcome, std::uint64_t revision);
  /// What has changed since the last call.
  MirrorUpdate takeChanges();
  /// About how many of the host pool's blocks that would take now.
  std::size_t blocksDue() const { return blocksDue_; }
  const std::shared_ptr<HostPool>& hostPool() const { return hostPool_; }

  const MapView& view() const { return view_; }
  const MapCounts& counts() const { return counts_; }
  MapUsage usage() const;
  std::span<const ChunkSummary> summaries() const { return summaries_; }

private:
  struct Entry {
    ChunkBlocks device;  ///< Null while it is away.
    HostChunk host;      ///< Its latest copy, if it has one.
    int super = 0;
    bool isNewerOnDevice = true;
    bool isUnpublished = false;
    std::uint64_t batch = 0;  ///< The last that it was part of.
  };

  struct Super {
    Key key = 0;
    SuperChunk* device = nullptr;
    bool isNamed = false;
    std::array<int, kChunksInSuper> entries{};  ///< Negative for none.
  };

  /// Spares most searches of superByKey_.
  struct LateSuper {
    Key key = 0;
    int super = -1;
  };
  static constexpr int kLateBits = 10;

  int find(glm::ivec3 index);
  int add(glm::ivec3 index);
  void requireRoom(std::span<const std::pair<Key, Want*>> fresh);
  void placeNewSupers();
  void place(const Want& want);
  void sendAway(std::size_t blocks, glm::dvec3 eye);
  void copyToHost(Entry& entry, ChunkTransfer& transfer);
  void release(Entry& entry);
  void link(int entry);

  Executor* executor_;
  std::size_t cap_;
  std::size_t capacity_;  ///< Blocks.
  BlockPool pool_;
  std::shared_ptr<HostPool> hostPool_;

  std::vector<Entry> entries_;
  std::vector<ChunkSummary> summaries_;
  std::vector<Super> supers_;
  std::unordered_map<Key, int> superByKey_;
  std::array<LateSuper, 1 << kLateBits> lateSupers_;
  std::vector<int> unpublished_;
  std::size_t blocksDue_ = 0;
  std::size_t placedSupers_ = 0;
  std::size_t chunkBlocks_ = 0;  ///< On the device.
  std::int64_t residents_ = 0;
  std::int64_t mirrored_ = 0;
  std::int64_t updated_ = 0;
  std::size_t affordableEntries_;
  std::uint64_t batch_ = 0;
  MapView view_;
  MapCounts counts_;

  std::vector<BlockCopy> copies_;
  std::vector<ChunkLink> links_;
  Lift copyLift_;
  Lift linkLift_;
  Buffer<Root> roots_;
};

}  // namespace fluxarium::mapping
