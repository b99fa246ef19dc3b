#include "compute/run/frame_channel.h"

#include <utility>

namespace fluxarium {

void FrameChannel::setView(const ViewRequest& view) {
  const std::scoped_lock lock{mutex_};
  if (view != view_) {
    if (view.pick != view_.pick && urgeWorker_) {
      urgeWorker_();
    }
    view_ = view;
    viewChanged_ = true;
    notify();
  }
}

void FrameChannel::request(LentMemory memory) {
  const std::scoped_lock lock{mutex_};
  requested_ = memory;
  notify();
}

std::optional<Frame> FrameChannel::take() {
  const std::scoped_lock lock{mutex_};
  return handOver();
}

std::optional<Frame> FrameChannel::wait() {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [this] { return frame_ || (closed_ && !filling_); });
  return handOver();
}

std::optional<Frame> FrameChannel::handOver() {
  answeredPick_ = filledPick_;
  answeredScene_ = filledScene_;
  return std::exchange(frame_, std::nullopt);
}

std::optional<Sight> FrameChannel::answeredPick() const {
  const std::scoped_lock lock{mutex_};
  return answeredPick_;
}

std::shared_ptr<const Scene> FrameChannel::answeredScene() const {
  const std::scoped_lock lock{mutex_};
  return answeredScene_;
}

double FrameChannel::interval() const {
  const std::scoped_lock lock{mutex_};
  return interval_;
}

void FrameChannel::close() {
  std::unique_lock lock{mutex_};
  closed_ = true;
  notify();
  changed_.wait(lock, [this] { return !filling_; });
}

bool FrameChannel::isClosed() const {
  const std::scoped_lock lock{mutex_};
  return closed_;
}

void FrameChannel::notify() {
  changed_.notify_all();
  if (wakeWorker_) {
    wakeWorker_();
  }
}

}  // namespace fluxarium
