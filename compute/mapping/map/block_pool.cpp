#include "compute/mapping/map/block_pool.h"

#include "compute/device/for_each_item.h"
#include "compute/device/reachable_memory.h"

namespace fluxarium::mapping {

std::size_t BlockPool::slabFor(std::size_t count) const {
  if (free_.size() >= count) {
    return 0;
  }
  // Allocations are slow, so slabs grow with the pool: from 4.5 MB to 18 MB.
  const std::size_t usual = std::clamp<std::size_t>(blocks_, 2048, 8192);
  return std::max(count - free_.size(), std::min(usual, capacity_ - blocks_)) * kBlockBytes;
}

void BlockPool::add(std::shared_ptr<std::byte> slab, std::size_t bytes) {
  for (std::size_t block = bytes / kBlockBytes; block-- > 0;) {
    free_.push_back(slab.get() + block * kBlockBytes);
    ++blocks_;
  }
  slabs_.push_back(std::move(slab));
}

void BlockPool::giveBack(const ChunkBlocks& blocks) {
  for (void* block : std::initializer_list<void*>{blocks.ids, blocks.paint, blocks.chunk}) {
    if (block != nullptr) {
      free_.push_back(block);
    }
  }
}

void HostPool::reserve(std::size_t blocks) {
  const auto lacking = [&] {
    const std::scoped_lock lock{mutex_};
    return pool_.slabFor(blocks);
  };
  if (lacking() == 0) {
    return;
  }
  const std::scoped_lock alone{growing_};
  if (const std::size_t bytes = lacking(); bytes > 0) {
    std::shared_ptr<std::byte> slab = allocateReachable(backend_, bytes);
    const std::scoped_lock lock{mutex_};
    pool_.add(std::move(slab), bytes);
  }
}

HostChunk HostPool::take(bool withPaint, bool withIds) {
  const std::size_t count = 1 + (withPaint ? 1 : 0) + (withIds ? 1 : 0);
  std::unique_lock lock{mutex_};
  if (pool_.slabFor(count) > 0) {
    lock.unlock();
    reserve(count);
    lock.lock();
  }
  const ChunkBlocks blocks{pool_.take<Chunk>(), withPaint ? pool_.take<Paint>() : nullptr,
                           withIds ? pool_.take<std::uint16_t>() : nullptr};
  lock.unlock();
  auto giveBack = [self = shared_from_this(), blocks](const Chunk* /*chunk*/) {
    const std::scoped_lock held{self->mutex_};
    self->pool_.giveBack(blocks);
  };
  return {{blocks.chunk, std::move(giveBack)}, blocks};
}

std::size_t HostPool::bytes() const {
  const std::scoped_lock lock{mutex_};
  return pool_.bytes();
}

void copyBlocks(Executor& executor, std::span<const BlockCopy> copies, Lift& lift) {
  constexpr std::size_t kMostInLaunch = 1 << 16;  // Keeps a launch short, and its items within an int.
  const BlockCopy* list = lift.take(copies);
  for (std::size_t first = 0; first < copies.size(); first += kMostInLaunch) {
    const int count = static_cast<int>(std::min(kMostInLaunch, copies.size() - first));
    forEachItem(executor, "mapping/copy_blocks", {count * kPiecesInBlock}, CopyBlocks{list + first});
  }
}

void ChunkTransfer::reserve(std::size_t chunks, std::size_t blocks) {
  arrivals_.reserve(chunks);
  copies_.reserve(blocks);
}

void ChunkTransfer::add(const ChunkBlocks& from, const ChunkBlocks& to) {
  for (const BlockCopy copy : {BlockCopy{to.chunk, from.chunk}, {to.paint, from.paint}, {to.ids, from.ids}}) {
    if (copy.from != nullptr) {
      copies_.push_back(copy);
    }
  }
  arrivals_.push_back(to);
}

void ChunkTransfer::run(Executor& executor, Lift& lift) const {
  copyBlocks(executor, copies_, lift);
  executor.synchronize();
  for (const ChunkBlocks& blocks : arrivals_) {
    blocks.tie();
  }
}

}  // namespace fluxarium::mapping
