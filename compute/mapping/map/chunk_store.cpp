#include "compute/mapping/map/chunk_store.h"

#include <fmt/core.h>

#include <set>

#include "compute/device/for_each_item.h"
#include "compute/mapping/map/index_builder.h"
#include "compute/scene/input_error.h"

namespace fluxarium::mapping {
namespace {

constexpr std::size_t kMostBlocksInChunk = 3;
/// Asking the system how much memory is free is slow, so it is asked for so many chunks more than are needed.
constexpr std::size_t kChunksAhead = 16384;

/// In two snapshots, and on a CPU in the map itself.
std::size_t hostBytesOfChunk(const Executor& executor) {
  return (executor.backend() == Backend::Cpu ? 3 : 2) * kBlockBytes;
}

std::size_t countOf(const ChunkBlocks& blocks) {
  return (blocks.chunk != nullptr ? 1 : 0) + (blocks.paint != nullptr ? 1 : 0) + (blocks.ids != nullptr ? 1 : 0);
}

/// Orders chunks with the farthest from `eye` first, and no two alike.
std::pair<double, Key> nearness(glm::ivec3 chunk, glm::dvec3 eye) {
  const glm::dvec3 way = (glm::dvec3{chunk} + 0.5) * double{kChunkSide} - eye;
  return {-glm::dot(way, way), keyOf(chunk)};
}

std::shared_ptr<std::byte> allocateSlab(Executor& executor, std::size_t bytes) {
  return {static_cast<std::byte*>(executor.allocate(bytes)),
          [&executor, bytes](std::byte* slab) { executor.release(slab, bytes); }};
}

}  // namespace

ChunkStore::ChunkStore(Executor& executor, double voxelSize, std::size_t cap)
    : executor_{&executor},
      cap_{cap},
      capacity_{cap /
                (kBlockBytes + 4 * sizeof(Root))},  // Any block may be a super-chunk, with its places in the table.
      pool_{capacity_},
      hostPool_{std::make_shared<HostPool>(executor.backend())},
      affordableEntries_{std::min(kChunksAhead, freeHostBytes() / hostBytesOfChunk(executor))},
      view_{.voxelSize = voxelSize},
      copyLift_{executor, kFirstListSize * sizeof(BlockCopy)},
      linkLift_{executor, kFirstListSize * sizeof(ChunkLink)},
      roots_{executor, kFirstListSize} {
  if (executor.backend() == Backend::Cuda) {
    hostPool_->reserve(kFirstListSize);  // A young map grows faster than memory can be pinned.
  }
  entries_.reserve(4 * kFirstListSize);
  summaries_.reserve(entries_.capacity());
}

int ChunkStore::find(glm::ivec3 index) {
  const Key key = keyOf(superOf(index));
  LateSuper& late = lateSupers_[hashOf(key) >> (64 - kLateBits)];
  if (late.super < 0 || late.key != key) {
    const auto found = superByKey_.find(key);
    if (found == superByKey_.end()) {
      return -1;
    }
    late = {key, found->second};
  }
  return supers_[late.super].entries[placeInSuper(index)];
}

int ChunkStore::add(glm::ivec3 index) {
  const auto [found, isNew] = superByKey_.try_emplace(keyOf(superOf(index)), static_cast<int>(supers_.size()));
  if (isNew) {
    supers_.push_back({.key = found->first});
    supers_.back().entries.fill(-1);
  }
  const int entry = static_cast<int>(entries_.size());
  supers_[found->second].entries[placeInSuper(index)] = entry;
  entries_.push_back({.super = found->second});
  summaries_.push_back({.index = index});
  include(view_, index);
  ++counts_.chunks;
  return entry;
}

void ChunkStore::enroll(std::vector<Want>& wants, glm::dvec3 eye) {
  std::vector<std::pair<Key, Want*>> fresh;
  for (Want& want : wants) {
    want.entry = find(want.index);
    if (want.entry < 0) {
      fresh.emplace_back(keyOf(want.index), &want);
    }
  }
  requireRoom(fresh);
  std::ranges::sort(fresh, {}, [](const auto& each) { return each.first; });
  for (const auto& [key, want] : fresh) {
    want->entry = add(want->index);
  }
  if (supers_.size() + wants.size() * kMostBlocksInChunk > capacity_) {
    // They may take several batches, of which the last stays.
    std::ranges::sort(wants, {}, [&](const Want& want) { return nearness(want.index, eye); });
  }
}

void ChunkStore::requireRoom(std::span<const std::pair<Key, Want*>> fresh) {
  if (supers_.size() + fresh.size() + kMostBlocksInChunk > capacity_) {
    std::set<Key> added;
    for (const auto& each : fresh) {
      if (const Key key = keyOf(superOf(each.second->index)); !superByKey_.contains(key)) {
        added.insert(key);
      }
    }
    if (supers_.size() + added.size() + kMostBlocksInChunk > capacity_) {
      throw InputError(fmt::format(
          "the map's index alone would fill the memory cap of {:.3g} MB; raise the cap or use larger voxels",
          static_cast<double>(cap_) / 1e6));
    }
  }
  if (entries_.size() + fresh.size() > affordableEntries_) {
    const std::size_t needed = (fresh.size() + kChunksAhead) * hostBytesOfChunk(*executor_);
    if (const std::size_t free = freeHostBytes(); needed > free) {
      throw InputError(
          fmt::format("the map needs {} MB more of host memory, and {} MB are free; use larger voxels or a range limit",
                      needed / 1'000'000, free / 1'000'000));
    }
    affordableEntries_ = entries_.size() + fresh.size() + kChunksAhead;
  }
}

void ChunkStore::replace(int entry, const Chunk& chunk) {
  Entry& held = entries_[entry];
  release(held);
  held.host = hostPool_->take(chunk.paint != nullptr, chunk.ids != nullptr);
  const ChunkBlocks& copy = held.host.blocks;
  *copy.chunk = {.index = chunk.index, .known = chunk.known};
  copy.tie();
  for (int place = 0; place < kVoxelsInChunk; ++place) {
    copy.chunk->logOdds[place] = chunk.known.has(place) ? chunk.logOdds[place] : 0;
  }
  if (chunk.paint != nullptr) {
    std::copy_n(chunk.paint, kVoxelsInChunk, copy.paint);
  }
  if (chunk.ids != nullptr) {
    std::copy_n(chunk.ids, kVoxelsInChunk, copy.ids);
  }
}

std::vector<ChunkWork> ChunkStore::bringIn(std::span<const Want> wants, glm::dvec3 eye) {
  ++batch_;
  const std::size_t available = capacity_ - supers_.size();
  std::size_t count = 0;
  std::size_t held = 0;
  std::size_t missing = 0;
  for (const Want& want : wants) {
    Entry& entry = entries_[want.entry];
    const ChunkBlocks& now = entry.device.chunk != nullptr ? entry.device : entry.host.blocks;
    const std::size_t blocks =
        1 + (want.paint || now.paint != nullptr ? 1 : 0) + (want.ids || now.ids != nullptr ? 1 : 0);
    if (held + blocks > available) {
      break;
    }
    held += blocks;
    missing += blocks - countOf(entry.device);
    entry.batch = batch_;
    ++count;
  }
  if (chunkBlocks_ + missing > available) {
    // Some more than it must, so that the next frames need not.
    sendAway(chunkBlocks_ + missing - available + available / 16, eye);
  }

  if (const std::size_t bytes = pool_.slabFor(missing + supers_.size() - placedSupers_); bytes > 0) {
    pool_.add(allocateSlab(*executor_, bytes), bytes);
  }
  chunkBlocks_ += missing;
  updated_ += static_cast<std::int64_t>(count);
  placeNewSupers();
  std::vector<ChunkWork> work;
  work.reserve(count);
  for (const Want& want : wants.first(count)) {
    place(want);
    const Entry& entry = entries_[want.entry];
    work.push_back({entry.device.chunk, supers_[entry.super].device, want.slot, summaries_[want.entry].occupiedCount});
  }
  copyBlocks(*executor_, copies_, copyLift_);
  forEachItem(*executor_, "mapping/link_chunks", {static_cast<int>(links_.size())},
              LinkChunks{linkLift_.take(std::span{links_})});
  copies_.clear();
  links_.clear();
  return work;
}

void ChunkStore::placeNewSupers() {
  if (placedSupers_ == supers_.size()) {
    return;
  }
  std::vector<Root> list;
  list.reserve(supers_.size());
  for (Super& super : supers_) {
    if (super.device == nullptr) {
      super.device = pool_.take<SuperChunk>();
      copies_.push_back({super.device});
    }
    list.push_back({super.key, super.device});
  }
  placedSupers_ = supers_.size();
  const std::vector<Root> table = tableOf(list);
  roots_.write(0, table);
  view_.roots = roots_.data();
  view_.rootCount = static_cast<int>(table.size());
}

void ChunkStore::place(const Want& want) {
  Entry& entry = entries_[want.entry];
  const bool arrives = entry.device.chunk == nullptr;
  const ChunkBlocks source = arrives ? entry.host.blocks : ChunkBlocks{};
  const std::size_t copiesBefore = copies_.size();
  const auto provide = [this]<class T>(T*& block, const T* from, bool wanted) {
    if (block == nullptr && (wanted || from != nullptr)) {
      block = pool_.take<T>();
      copies_.push_back({block, from});
    }
  };
  provide(entry.device.chunk, source.chunk, true);
  provide(entry.device.paint, source.paint, want.paint);
  provide(entry.device.ids, source.ids, want.ids);
  residents_ += arrives ? 1 : 0;
  if (copies_.size() > copiesBefore) {
    link(want.entry);
  }
}

void ChunkStore::link(int entry) {
  const Entry& held = entries_[entry];
  Super& super = supers_[held.super];
  const bool isAway = held.device.chunk == nullptr;
  links_.push_back({isAway ? held.host.blocks : held.device, super.device, summaries_[entry].index, isAway,
                    !std::exchange(super.isNamed, true)});
}

void ChunkStore::sendAway(std::size_t blocks, glm::dvec3 eye) {
  std::vector<std::pair<std::pair<double, Key>, int>> candidates;
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    if (entries_[entry].device.chunk != nullptr && entries_[entry].batch != batch_) {
      candidates.emplace_back(nearness(summaries_[entry].index, eye), static_cast<int>(entry));
    }
  }
  const auto last = candidates.begin() + static_cast<std::ptrdiff_t>(std::min(blocks, candidates.size()));
  std::ranges::partial_sort(candidates, last);

  ChunkTransfer transfer;
  const std::size_t before = chunkBlocks_;
  for (auto candidate = candidates.begin(); candidate != last && before - chunkBlocks_ < blocks; ++candidate) {
    Entry& entry = entries_[candidate->second];
    copyToHost(entry, transfer);
    release(entry);
    link(candidate->second);
  }
  transfer.run(*executor_, copyLift_);
}

void ChunkStore::copyToHost(Entry& entry, ChunkTransfer& transfer) {
  if (std::exchange(entry.isNewerOnDevice, false)) {
    entry.host = hostPool_->take(entry.device.paint != nullptr, entry.device.ids != nullptr);
    transfer.add(entry.device, entry.host.blocks);
    ++mirrored_;
  }
}

void ChunkStore::release(Entry& entry) {
  chunkBlocks_ -= countOf(entry.device);
  residents_ -= entry.device.chunk != nullptr ? 1 : 0;
  pool_.giveBack(std::exchange(entry.device, {}));
}

void ChunkStore::note(int entry, const ChunkOutcome& outcome, std::uint64_t revision) {
  if (outcome.changed == 0) {
    return;
  }
  ChunkSummary& summary = summaries_[entry];
  if (summary.occupiedCount > 0 || outcome.occupiedCount > 0) {
    summary.surfaceRevision = revision;
  }
  counts_.occupied += outcome.occupiedCount - summary.occupiedCount;
  counts_.free += (outcome.knownCount - outcome.occupiedCount) - (summary.knownCount - summary.occupiedCount);
  summary.occupiedCount = outcome.occupiedCount;
  summary.knownCount = outcome.knownCount;
  entries_[entry].isNewerOnDevice = true;
  if (!std::exchange(entries_[entry].isUnpublished, true)) {
    unpublished_.push_back(entry);
    blocksDue_ += countOf(entries_[entry].device);
  }
}

MirrorUpdate ChunkStore::takeChanges() {
  hostPool_->reserve(blocksDue_);
  MirrorUpdate update;
  update.transfer.reserve(unpublished_.size(), std::exchange(blocksDue_, 0));
  update.changed.reserve(unpublished_.size());
  for (const int index : unpublished_) {
    Entry& entry = entries_[index];
    entry.isUnpublished = false;
    copyToHost(entry, update.transfer);
    update.changed.push_back(entry.host.owner);
  }
  unpublished_.clear();
  return update;
}

MapUsage ChunkStore::usage() const {
  return {pool_.bytes() + view_.rootCount * sizeof(Root), hostPool_->bytes(), counts_.chunks - residents_, mirrored_,
          updated_};
}

}  // namespace fluxarium::mapping
