#pragma once

#include "compute/run/frame_server.h"
#include "compute/run/mailbox.h"

namespace fluxarium {

/// The runner's loop: apply commands, step for a slice, serve frames. It lives on the worker thread alone.
class Worker {
public:
  /// `cpu` may be null; see Runner.
  Worker(Executor& executor, Executor* cpu, Mailbox& mailbox, StartOptions options);

  void loop(const std::stop_token& stop);

private:
  using Clock = Playback::Clock;

  void apply(const command::Load& load);
  void apply(const command::Edit& edit);
  void apply(const command::Reset& reset);
  void apply(const command::Run& run);
  void apply(const command::Pause& pause);
  void apply(const command::SetSpeed& setSpeed);
  void apply(const command::Point& point);
  void apply(const command::Attach& attach);
  void apply(const command::Inspect& inspect);

  /// Returns how long there is nothing more to do.
  Seconds work(const std::stop_token& stop);
  /// Returns what is left of a slice in which no step could be taken.
  Seconds advance(double until, const std::stop_token& stop);
  void reportNotes();
  void serveFrames();
  bool atGoal() const;
  void haltUnstable();
  void fail(const std::exception_ptr& error);
  /// Brings the status up to date first, so that whoever reads the event finds a status that agrees with it.
  void report(Event event);
  void publishStatus();

  Executor* main_;
  Executor* cpu_;
  Executor* executor_;  ///< Whichever of those runs the scene.
  Mailbox* mailbox_;
  StartOptions options_;
  FrameServer frames_;

  ScenePtr scene_;
  std::unique_ptr<Simulation> simulation_;
  std::uint64_t runNumber_ = 0;
  std::uint64_t revision_ = 0;
  std::optional<Touch> touch_;
  std::optional<std::string> instability_;  ///< What the simulation said when it blew up.

  std::optional<Goal> goal_;  ///< What is left of it; none while paused.
  Playback playback_;
  bool starved_ = false;  ///< Whether the last call for a step that was due brought none.
  SliceSizer slice_;
  RateMeter workRate_;
  RateMeter speed_;
  Clock::time_point lastAdvance_;
  Clock::time_point revisedAt_;
  bool abandoned_ = false;  ///< Whether the last call for steps was given up with none taken.
};

}  // namespace fluxarium
