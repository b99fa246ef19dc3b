#include "compute/run/frame_server.h"

#include <algorithm>

namespace fluxarium {
namespace {

/// Puts a frame's data in lent memory if it fits there, and otherwise in the frame itself.
class Storage final : public FrameStorage {
public:
  Storage(Executor& executor, bool onHost, Buffer<std::byte>& staging, LentMemory lent, Frame& frame)
      : executor_{&executor},
        onHost_{onHost || executor.backend() == Backend::Cpu},
        staging_{&staging},
        lent_{onHost ? LentMemory{} : lent},
        frame_{&frame} {}

  std::byte* acquire(std::size_t bytes) override {
    frame_->dataBytes = bytes;
    frame_->inLentMemory = lent_.data != nullptr && bytes <= lent_.bytes;
    if (frame_->inLentMemory) {
      return static_cast<std::byte*>(lent_.data);
    }
    frame_->hostData.resize(bytes);
    if (onHost_) {
      return frame_->hostData.data();
    }
    staging_->reserve(bytes);
    return staging_->data();
  }

  void finish() {
    if (!onHost_ && !frame_->hostData.empty()) {
      executor_->download(frame_->hostData.data(), staging_->data(), frame_->dataBytes);
    }
    executor_->synchronize();
  }

private:
  Executor* executor_;
  bool onHost_;
  Buffer<std::byte>* staging_;
  LentMemory lent_;
  Frame* frame_;
};

}  // namespace

FrameServer::FrameServer(Executor& executor, std::function<void()> wake, std::function<void()> urge)
    : executor_{&executor}, wake_{std::move(wake)}, urge_{std::move(urge)}, staging_{executor} {}

FrameServer::~FrameServer() {
  std::ranges::for_each(clients_, detach);
}

void FrameServer::attach(std::shared_ptr<FrameChannel> channel, Cadence cadence, double time) {
  {
    const std::scoped_lock lock{channel->mutex_};
    channel->wakeWorker_ = wake_;
    channel->urgeWorker_ = urge_;
    channel->interval_ = cadence.interval;
  }
  clients_.push_back({.channel = std::move(channel), .cadence = cadence, .firstTime = time});
}

void FrameServer::detach(const Client& client) {
  {
    const std::scoped_lock lock{client.channel->mutex_};
    client.channel->wakeWorker_ = nullptr;
    client.channel->urgeWorker_ = nullptr;
  }
  client.channel->close();
}

void FrameServer::invalidate() {
  for (Client& client : clients_) {
    client.stale = true;
  }
}

void FrameServer::restart(double time) {
  for (Client& client : clients_) {
    client = {.channel = client.channel, .cadence = client.cadence, .firstTime = time};
  }
}

void FrameServer::closeCaptures() {
  close(Cadence::Mode::Once);
  closeRecordings();
}

void FrameServer::closeRecordings() {
  close(Cadence::Mode::Every);
}

void FrameServer::close(Cadence::Mode mode) {
  std::erase_if(clients_, [mode](const Client& client) {
    if (client.cadence.mode == mode) {
      detach(client);
    }
    return client.cadence.mode == mode;
  });
}

void FrameServer::serve(Simulation& simulation, const std::function<Frame()>& header, bool liveOnly,
                        const std::shared_ptr<const Scene>& scene) {
  for (Client& client : clients_) {
    if (!liveOnly || client.cadence.mode == Cadence::Mode::Newest) {
      serve(client, simulation, header, scene);
    }
  }
  std::erase_if(clients_, [](const Client& client) {
    const bool done = client.channel->isClosed() || (client.cadence.mode == Cadence::Mode::Once && client.served > 0);
    if (done) {
      detach(client);
    }
    return done;
  });
}

void FrameServer::serve(Client& client, Simulation& simulation, const std::function<Frame()>& header,
                        const std::shared_ptr<const Scene>& scene) {
  FrameChannel& channel = *client.channel;
  std::unique_lock lock{channel.mutex_};
  const bool live = client.cadence.mode == Cadence::Mode::Newest;
  const bool owed = live ? client.stale || channel.viewChanged_ : client.holdsBack(simulation);
  // A frame that nobody has taken yet would only hold up the one that shows an edit.
  if (live && owed && client.lent && channel.frame_ && channel.frame_->revision != header().revision) {
    channel.frame_.reset();
    channel.requested_ = client.lent;
  }
  if (!owed || channel.closed_ || !channel.requested_) {
    return;
  }
  const LentMemory lent = client.lent.emplace(*channel.requested_);
  const ViewRequest view = channel.view_;
  channel.viewChanged_ = false;
  channel.filling_ = true;
  lock.unlock();

  std::optional<Frame> filled;
  std::exception_ptr failure;
  try {
    Frame frame = header();
    Storage storage{*executor_, onHost_, staging_, lent, frame};
    simulation.publish(view, storage, frame);
    storage.finish();
    if (view.line) {
      frame.profile = simulation.profile(*view.line);
    }
    filled = std::move(frame);
  } catch (...) {
    failure = std::current_exception();
  }

  lock.lock();
  channel.filling_ = false;
  channel.changed_.notify_all();
  if (failure) {
    std::rethrow_exception(failure);  // The request stands, for the next simulation to answer.
  }
  channel.frame_ = std::move(filled);
  channel.filledPick_ = view.pick;
  channel.filledScene_ = scene;
  channel.requested_.reset();
  client.stale = false;
  client.stepServed = simulation.step();
  ++client.served;
}

bool FrameServer::Client::holdsBack(const Simulation& simulation) const {
  if (cadence.mode != Cadence::Mode::Every) {
    return cadence.mode == Cadence::Mode::Once;
  }
  // An input may end between two frames of a recording, which must still show what came of it.
  return simulation.hasReached(nextTime()) || (simulation.hasEnded() && stepServed != simulation.step());
}

bool FrameServer::holdsBack(const Simulation& simulation) const {
  return std::ranges::any_of(clients_, [&](const Client& client) { return client.holdsBack(simulation); });
}

double FrameServer::nextRecordedTime() const {
  double next = std::numeric_limits<double>::infinity();
  for (const Client& client : clients_) {
    if (client.cadence.mode == Cadence::Mode::Every) {
      next = std::min(next, client.nextTime());
    }
  }
  return next;
}

}  // namespace fluxarium
