#include "compute/mapping/map/mirror.h"

#include "compute/device/reachable_memory.h"

namespace fluxarium::mapping {

Mirror::Mirror(Backend backend, double voxelSize, std::shared_ptr<HostPool> pool)
    : executor_{makeSideExecutor(backend)},
      lift_{*executor_, 4 * kFirstListSize * sizeof(BlockCopy)},
      pool_{std::move(pool)},
      newest_{std::make_shared<Snapshot>(voxelSize)},
      thread_{[this](const std::stop_token& stop) {
        try {
          serve(stop);
        } catch (...) {
          const std::scoped_lock lock{mutex_};
          failure_ = std::current_exception();
          changed_.notify_all();
        }
      }} {}

std::shared_ptr<const Snapshot> Mirror::newest() const {
  const std::scoped_lock lock{mutex_};
  return newest_;
}

void Mirror::expect(std::size_t blocks) {
  const std::scoped_lock lock{mutex_};
  expected_ = blocks;
  changed_.notify_all();
}

void Mirror::submit(MirrorUpdate update) {
  const std::scoped_lock lock{mutex_};
  waiting_.push_back(std::move(update));
  expected_ = 0;
  ++submitted_;
  changed_.notify_all();
}

void Mirror::waitForCopies() {
  waitFor(copied_);
}

void Mirror::waitForSnapshots() {
  waitFor(published_);
}

void Mirror::waitFor(const std::int64_t& done) {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [&] { return done == submitted_ || failure_; });
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void Mirror::serve(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, stop, [this] { return !waiting_.empty() || expected_ > 0; });
    if (stop.stop_requested()) {
      return;
    }
    if (waiting_.empty()) {
      const std::size_t blocks = std::exchange(expected_, 0);
      lock.unlock();
      pool_->reserve(blocks);
    } else {
      const MirrorUpdate update = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      publish(update);
    }
  }
}

void Mirror::publish(const MirrorUpdate& update) {
  update.transfer.run(*executor_, lift_);
  {
    const std::scoped_lock lock{mutex_};
    ++copied_;
    changed_.notify_all();
  }
  const std::shared_ptr<const Snapshot> before = newest();  // Outlives the lock, as letting go of it takes long.
  const auto after = std::make_shared<Snapshot>(*before, update.changed, update.frames);
  const std::scoped_lock lock{mutex_};
  newest_ = after;
  ++published_;
  changed_.notify_all();
}

}  // namespace fluxarium::mapping
