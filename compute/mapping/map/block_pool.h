#pragma once

#include <limits>
#include <mutex>
#include <vector>

#include "compute/mapping/map/block_kernels.h"
#include "compute/mapping/map/lift.h"

namespace fluxarium::mapping {

/// Hands out uninitialised blocks of kBlockBytes from the slabs that it is given. Blocks never move.
class BlockPool {
public:
  /// Its user never holds more than `capacity` blocks.
  explicit BlockPool(std::size_t capacity = std::numeric_limits<std::size_t>::max()) : capacity_{capacity} {}

  /// The bytes of the slab that it should be given before `count` blocks are taken; zero if it has them.
  std::size_t slabFor(std::size_t count) const;
  void add(std::shared_ptr<std::byte> slab, std::size_t bytes);
  template <class T>
  T* take() {
    void* block = free_.back();
    free_.pop_back();
    return static_cast<T*>(block);
  }
  void giveBack(const ChunkBlocks& blocks);
  std::size_t bytes() const { return blocks_ * kBlockBytes; }

private:
  std::size_t capacity_;
  std::size_t blocks_ = 0;
  std::vector<std::shared_ptr<std::byte>> slabs_;
  std::vector<void*> free_;
};

/// A chunk in the mirror's memory. Its blocks go back to their pool with the last pointer to it.
struct HostChunk {
  std::shared_ptr<const Chunk> owner;
  ChunkBlocks blocks;
};

/// The mirror's memory, which kernels can reach. Any thread may let go of a chunk, and chunks keep the pool alive.
class HostPool : public std::enable_shared_from_this<HostPool> {
public:
  explicit HostPool(Backend backend) : backend_{backend} {}

  /// Any thread may call it.
  void reserve(std::size_t blocks);
  /// Uninitialised. One thread takes them all.
  HostChunk take(bool withPaint, bool withIds);
  std::size_t bytes() const;

private:
  Backend backend_;
  std::mutex growing_;  ///< Held while memory is pinned, which takes milliseconds.
  mutable std::mutex mutex_;
  BlockPool pool_;
};

/// The size at which lists in device memory begin, since to grow one stalls the device.
inline constexpr std::size_t kFirstListSize = 8192;

/// Queues the copies on the executor, whose `lift` takes their list.
void copyBlocks(Executor& executor, std::span<const BlockCopy> copies, Lift& lift);

/// Chunks on their way from the device to the host.
class ChunkTransfer {
public:
  void reserve(std::size_t chunks, std::size_t blocks);
  void add(const ChunkBlocks& from, const ChunkBlocks& to);
  /// Waits for the work.
  void run(Executor& executor, Lift& lift) const;

private:
  std::vector<BlockCopy> copies_;
  std::vector<ChunkBlocks> arrivals_;
};

}  // namespace fluxarium::mapping
