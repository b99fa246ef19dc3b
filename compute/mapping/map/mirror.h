#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "compute/mapping/map/block_pool.h"
#include "compute/mapping/map/snapshot.h"

namespace fluxarium::mapping {

/// What takes the mirror from one frame to a later one.
struct MirrorUpdate {
  ChunkTransfer transfer;  ///< Fills those of the chunks that are not on the host yet.
  std::vector<std::shared_ptr<const Chunk>> changed;
  std::int64_t frames = 0;
};

/// Copies chunks on a thread and a device queue of its own, and publishes each result as a new snapshot. The map's
/// thread makes every call but `newest`. The waits throw what the copying threw.
class Mirror {
public:
  Mirror(Backend backend, double voxelSize, std::shared_ptr<HostPool> pool);

  std::shared_ptr<const Snapshot> newest() const;
  /// Has the pool get so many blocks ready, on the mirror's thread.
  void expect(std::size_t blocks);
  /// The device has finished with the blocks, and leaves them alone until waitForCopies.
  void submit(MirrorUpdate update);
  void waitForCopies();
  void waitForSnapshots();

private:
  void serve(const std::stop_token& stop);
  void publish(const MirrorUpdate& update);
  void waitFor(const std::int64_t& done);

  std::shared_ptr<Executor> executor_;
  Lift lift_;
  std::shared_ptr<HostPool> pool_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<MirrorUpdate> waiting_;
  std::shared_ptr<const Snapshot> newest_;
  std::size_t expected_ = 0;
  std::int64_t submitted_ = 0;
  std::int64_t copied_ = 0;
  std::int64_t published_ = 0;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace fluxarium::mapping
