#pragma once

#include <deque>

#include "compute/run/course_log.h"
#include "compute/run/history.h"
#include "compute/run/interrupter.h"
#include "compute/run/pace.h"
#include "compute/run/runner.h"

namespace fluxarium {

namespace command {

struct Load {
  ScenePtr scene;
};
struct Edit {
  ScenePtr scene;
};
struct Reset {};
struct Resume {
  Checkpoint checkpoint;
};
struct Replay {
  Course course;
};
struct Seek {
  double time;
};
struct SetAside {};
struct SetBudget {
  std::size_t bytes;
};
struct Run {
  Goal goal;
};
struct Pause {};
struct SetSpeed {
  double speed;
};
struct Point {
  std::optional<Touch> touch;
};
struct Attach {
  std::shared_ptr<FrameChannel> channel;
  Cadence cadence;
};
struct Inspect {
  std::function<void(Simulation&)> task;
};

}  // namespace command

using Command = std::variant<command::Load, command::Edit, command::Reset, command::Resume, command::Replay,
                             command::Seek, command::SetAside, command::SetBudget, command::Run, command::Pause,
                             command::SetSpeed, command::Point, command::Attach, command::Inspect>;

/// All that the worker shares with the thread that drives it. Its lock is only ever held to move a few things.
class Mailbox {
public:
  void post(Command command);
  std::deque<Command> takeCommands();
  Interrupter& interrupter() { return interrupter_; }
  CourseLog& log() { return log_; }
  History& history() { return history_; }

  /// Ends the worker's present or next sleep.
  void wake();
  /// Returns on wake or post, on a request to stop, or after `limit`.
  void sleep(const std::stop_token& stop, Seconds limit);

  void report(Event event);
  std::vector<Event> takeEvents(std::chrono::milliseconds patience);

  void setStatus(const Status& status);
  Status status() const;
  /// A seek that was taken has been completed or given up. The status says "seeking" from its posting until then.
  void settleSeek();

  /// Returns the token that cancelStart stops.
  std::stop_token beginStart();
  /// An empty `stage` ends the start.
  void setStage(std::string_view stage, std::optional<double> done = std::nullopt);
  void cancelStart();

private:
  mutable std::mutex mutex_;
  std::condition_variable_any woken_;
  std::condition_variable reported_;
  bool awake_ = false;
  bool urgent_ = false;  ///< An event other than Samples is waiting.
  std::deque<Command> commands_;
  std::vector<Event> events_;
  Status status_;
  int seeks_ = 0;
  std::stop_source start_;
  CourseLog log_;
  History history_;
  Interrupter interrupter_;
};

}  // namespace fluxarium
