#pragma once

#include <chrono>
#include <exception>
#include <limits>
#include <thread>
#include <variant>

#include "compute/device/executor.h"
#include "compute/io/series.h"
#include "compute/run/course.h"
#include "compute/run/frame_channel.h"
#include "compute/run/goal.h"
#include "compute/run/note.h"
#include "compute/run/scene.h"
#include "compute/run/tally.h"
#include "compute/run/touch.h"

namespace fluxarium {

class Mailbox;
class Simulation;

namespace event {

/// A scene has started, so earlier samples belong to another run.
struct Started {
  ScenePtr scene;
  std::vector<Column> columns;
  std::string workUnit;      ///< What Status::workRate counts: "cell".
  std::string reasonForCpu;  ///< If it runs on the runner's CPU executor in place of its main one, why.
  Instant at;                ///< Time zero, unless it was resumed.
};
/// An edit has reached the running simulation.
struct Retuned {
  ScenePtr scene;
  std::vector<Column> columns;
};
/// A seek, or going over a logged change again, has brought another version of the scene into force.
struct Recalled {
  ScenePtr scene;
  std::vector<Column> columns;
};
/// A change was made before the end of the course. The samples after `at`, or at step 0 all of them, belong to a branch
/// that has been left.
struct Branched {
  Instant at;
};
/// A scene could not be started or applied. `running`, null if there is none, goes on as it was.
struct Rejected {
  ScenePtr scene;
  ScenePtr running;
  std::exception_ptr error;
};
/// The simulation broke and is gone. A reset or a new scene may bring it back.
struct Failed {
  std::exception_ptr error;
};
/// The numbers have blown up, and the run has paused for good with its recordings ended. It can still be drawn and
/// exported. Until it starts again, this is also the answer to Runner::run.
struct Unstable {
  std::string message;
};
/// The run has paused at the goal given to Runner::run or at the end of its input, with every frame due by then served.
struct Arrived {};
/// The answer to Runner::checkpoint. It follows every sample that was taken before it, and no other.
struct SetAside {
  /// Empty if there is no simulation. To be called once, on any thread, while the runner lives; it may take a while.
  std::function<Checkpoint()> checkpoint;
};

}  // namespace event

using Event = std::variant<event::Started, event::Retuned, event::Rejected, event::Failed, event::Unstable,
                           event::Arrived, event::Recalled, event::Branched, event::SetAside, Samples, Note>;

struct Status {
  bool running = false;
  bool ended = false;  ///< Its input is used up.
  std::int64_t step = 0;
  double time = 0;
  double workRate = 0;        ///< Work units a second, while stepping.
  double speed = 0;           ///< Simulated seconds a second, lately, waits included.
  double busyShare = 0;       ///< Of that time, spent on steps.
  std::size_t usedBytes = 0;  ///< Of the executor's memory.
  std::vector<Tally> tallies;
  Instant end;                      ///< Of the course: ahead of `step` after a rewind, and in a replay.
  bool seeking = false;             ///< It is on its way to the time that Runner::seek asked for.
  std::string stage;                ///< What the start of a scene is busy with; empty if none is under way.
  std::optional<double> stageDone;  ///< How much of that, if it is known.
};

/// What a timeline shows of a run, besides its Status.
struct Landmarks {
  struct Mark {
    Instant from;
    Instant to;                     ///< The changes of one drag share a mark.
    std::vector<std::string> keys;  ///< None for the pointer.
  };
  std::vector<Mark> marks;
  std::vector<Instant> snapshots;
  std::size_t snapshotBytes = 0;
};

/// Owns a simulation on a worker thread. Every call only queues a command, which the worker applies between steps, in
/// order; results come back as events. A step that keeps a command waiting is abandoned, and taken again later. It
/// starts paused, with no scene, at unlimited speed.
class Runner {
public:
  static constexpr double kUnlimitedSpeed = std::numeric_limits<double>::infinity();

  /// `watched` asks solvers to keep ready the views that need history, so that a person can switch to them.
  /// `cpu`, if given, runs the scenes that have a Model::reasonForCpu.
  explicit Runner(std::shared_ptr<Executor> executor, bool watched = false, std::shared_ptr<Executor> cpu = nullptr);
  /// Abandons the step in progress and closes every channel.
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  /// For its name and back end; only the worker drives it.
  const Executor& executor() const;
  /// Likewise; null if none was given.
  const Executor* cpu() const { return cpu_.get(); }

  /// Starts `scene` from time zero; the runner stays running or paused as it was.
  void load(ScenePtr scene);
  /// Changes to an edited scene: on the running fields if only live parameters differ, else from time zero. Of several
  /// in a row that are still waiting, only the last is applied and answered.
  void edit(ScenePtr scene);
  /// Starts a new course, with no changes, from the scene that is in force.
  void reset();
  /// Not queued: gives up the start that is under way, if one is. The answer is Rejected, with Cancelled for its error.
  void cancelStart();
  /// Takes up a run where it was set down. The samples up to the end of its course are not sent again.
  void resume(Checkpoint checkpoint);
  /// Starts `course` from time zero, sends its samples anew, and makes each of its changes at its step.
  void replay(Course course);
  /// Pauses, and goes to the last step of the course at or before `time`. Running on from there follows the course,
  /// until an edit or a touch branches from it. Of several in a row, only the last is completed. Later commands
  /// that need the simulation wait for it. The keys that only affect display stay as they are.
  void seek(double time);
  /// Sets the run aside, to be saved. The answer is event::SetAside.
  void checkpoint();
  /// Host memory for the snapshots from which seek starts. With none, which is the default, it starts from time zero.
  void setHistoryBudget(std::size_t bytes);
  /// Runs until `goal`, whose steps count from here, and pauses. The default never ends.
  void run(Goal goal = {});
  void pause();
  /// Simulated seconds a second. A recording is not held to it.
  void setSpeed(double speed);
  /// Holds the pointer down in the scene, or lets go, as a restart also does. Of several moves in a row that are still
  /// waiting, only the last is applied.
  void touch(std::optional<Touch> touch);
  /// Serves `channel` until either side closes it.
  void attach(std::shared_ptr<FrameChannel> channel, Cadence cadence = {});
  /// Calls `task` on the worker, between steps. What it throws comes back as Rejected.
  void inspect(std::function<void(Simulation&)> task);

  Status status() const;
  Landmarks landmarks() const;
  /// Its start is null until a scene has started.
  Course course() const;
  /// Events since the last call, oldest first, waiting up to `patience` for one that is not Samples.
  std::vector<Event> takeEvents(std::chrono::milliseconds patience = {});

private:
  std::shared_ptr<Executor> executor_;
  std::shared_ptr<Executor> cpu_;
  std::unique_ptr<Mailbox> mailbox_;
  std::jthread thread_;
};

}  // namespace fluxarium
