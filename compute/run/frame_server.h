#pragma once

#include "compute/device/buffer.h"
#include "compute/run/frame_channel.h"
#include "compute/run/simulation.h"

namespace fluxarium {

/// The worker's end of the frame channels: knows which is owed a frame, and fills it.
class FrameServer {
public:
  /// `wake` is called, from any thread, when a channel may have something new for the worker, and `urge` when a
  /// click awaits its answer.
  FrameServer(Executor& executor, std::function<void()> wake, std::function<void()> urge = {});
  ~FrameServer();
  FrameServer(const FrameServer&) = delete;
  FrameServer& operator=(const FrameServer&) = delete;

  /// `time` is that of the simulation now.
  void attach(std::shared_ptr<FrameChannel> channel, Cadence cadence, double time);
  /// Whether the simulation runs on another executor than the one given, and so in host memory.
  void setOnHost(bool onHost) { onHost_ = onHost; }
  /// The picture has changed, so live views are owed a frame.
  void invalidate();
  /// Time has jumped to `time`; recordings go on from there.
  void restart(double time);
  /// There is no simulation any more: ends screenshots and recordings, which would wait for ever.
  void closeCaptures();
  /// Time goes no further: ends recordings, whose next frame would never be due.
  void closeRecordings();

  /// Fills every channel that is owed a frame and has asked for one. `header` gives the parts that are not the
  /// solver's. With `liveOnly`, screenshots and recordings are left waiting. `scene` is the one in force.
  void serve(Simulation& simulation, const std::function<Frame()>& header, bool liveOnly = false,
             const std::shared_ptr<const Scene>& scene = {});

  /// Whether a screenshot or a recording is still owed the present state, so that it must not change.
  bool holdsBack(const Simulation& simulation) const;
  /// The time of the next frame of any recording; infinite if there is none.
  double nextRecordedTime() const;

private:
  struct Client {
    std::shared_ptr<FrameChannel> channel;
    Cadence cadence;
    double firstTime = 0;
    std::int64_t served = 0;
    std::int64_t stepServed = -1;
    bool stale = true;
    std::optional<LentMemory> lent;  ///< What its last frame was asked for with.

    double nextTime() const { return firstTime + static_cast<double>(served) * cadence.interval; }
    bool holdsBack(const Simulation& simulation) const;
  };

  void serve(Client& client, Simulation& simulation, const std::function<Frame()>& header,
             const std::shared_ptr<const Scene>& scene);
  void close(Cadence::Mode mode);
  static void detach(const Client& client);

  Executor* executor_;
  std::function<void()> wake_;
  std::function<void()> urge_;
  bool onHost_ = false;
  Buffer<std::byte> staging_;  ///< For frames on their way from a GPU to host memory.
  std::vector<Client> clients_;
};

}  // namespace fluxarium
