#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "compute/run/frame.h"

namespace fluxarium {

struct Scene;

/// Device memory that the drawing side has mapped for the worker to fill. Empty if it has none to lend.
struct LentMemory {
  void* data = nullptr;
  std::size_t bytes = 0;
};

/// Carries frames, one at a time, from the worker to a thread that draws them. The drawing side asks with request(),
/// lending a mapped GL buffer if it can; the worker fills it between two slices of work and waits for its own stream;
/// the drawing side takes the frame, which ends the loan. Safe to use from both threads.
class FrameChannel {
public:
  /// Decides what later frames show. A live view gets a new frame for it even while the run is paused.
  void setView(const ViewRequest& view);
  /// Asks for one frame. The last one must have been taken.
  void request(LentMemory memory = {});
  /// The frame, if it has come. Never waits.
  std::optional<Frame> take();
  /// The ViewRequest::pick that the frame last taken was made for.
  std::optional<Sight> answeredPick() const;
  /// The scene that was in force in the frame last taken. Null unless a runner made it.
  std::shared_ptr<const Scene> answeredScene() const;
  /// Cadence::interval, once it has been attached.
  double interval() const;
  /// Waits for the frame. Empty once the channel is closed and holds none.
  std::optional<Frame> wait();
  /// Ends the channel, from either side. On return the worker has finished with any lent memory, and lets go of the
  /// channel by itself. A frame that had come can still be taken.
  void close();
  bool isClosed() const;

private:
  friend class FrameServer;

  /// Tells both sides of a change. The mutex is held.
  void notify();
  /// The mutex is held.
  std::optional<Frame> handOver();

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void()> wakeWorker_;
  std::function<void()> urgeWorker_;
  ViewRequest view_;
  bool viewChanged_ = true;
  std::optional<LentMemory> requested_;
  bool filling_ = false;
  bool closed_ = false;
  std::optional<Frame> frame_;
  std::optional<Sight> filledPick_;
  std::optional<Sight> answeredPick_;
  std::shared_ptr<const Scene> filledScene_;
  std::shared_ptr<const Scene> answeredScene_;
  double interval_ = 0;
};

/// When a channel gets frames.
struct Cadence {
  enum class Mode {
    Newest,  ///< Whenever it asks and something has changed. The solver never waits for it.
    Once,    ///< One frame, at once; the solver waits for the request, and the channel is then closed.
    Every,   ///< Now and after each `interval` of simulated time; the solver waits, so none is lost.
  };
  Mode mode = Mode::Newest;
  double interval = 0;
};

}  // namespace fluxarium
