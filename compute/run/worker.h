#pragma once

#include "compute/run/frame_server.h"
#include "compute/run/mailbox.h"

namespace fluxarium {

/// The runner's loop: apply commands, step for a slice, serve frames. It lives on the worker thread alone.
/// worker_start.cpp takes a course up and sets it aside, worker_course.cpp logs and follows it, and worker_seek.cpp
/// moves about in it.
class Worker {
public:
  /// `cpu` may be null; see Runner.
  Worker(Executor& executor, Executor* cpu, Mailbox& mailbox, StartOptions options);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  void loop(const std::stop_token& stop);

private:
  using Clock = Playback::Clock;

  struct Seeking {
    double time = 0;
    std::optional<std::int64_t> step;  ///< If it cannot be told beforehand, it is found by passing it.
    bool hasSetOut = false;
    bool hasPassed = false;  ///< The view then keeps the picture that it has, which is nearly right.
  };

  void applyWaiting();
  /// Whether the first waiting command must let the seek in progress end.
  bool awaitsSeek() const;
  void apply(const command::Load& load);
  void apply(const command::Edit& edit);
  void apply(const command::Reset& reset);
  void apply(const command::Resume& resume);
  void apply(const command::Replay& replay);
  void apply(const command::Seek& seek);
  void apply(const command::SetAside& setAside);
  void apply(const command::SetBudget& setBudget);
  void apply(const command::Run& run);
  void apply(const command::Pause& pause);
  void apply(const command::SetSpeed& setSpeed);
  void apply(const command::Point& point);
  void apply(const command::Attach& attach);
  void apply(const command::Inspect& inspect);

  /// Puts a new run in place of the present one, or reports why it cannot.
  void begin(const Checkpoint& from, bool restores);
  /// Leaves room for `scene`, at the cost of the present simulation if need be, and starts it.
  std::unique_ptr<Simulation> start(const Scene& scene, Executor& executor);
  /// The keys that `edited` changes, if they only affect display. It may be of a version that has since been recalled.
  std::optional<std::vector<std::string>> displayEditsIn(const Scene& edited) const;
  void logEdit(const std::vector<std::string>& keys);
  bool isRewound() const;
  /// Drops what is left of the course, and says whether anything was.
  bool branch();
  void point(const std::optional<Touch>& touch);
  /// Makes the logged changes that are due. Pauses, and returns false, if one cannot be made.
  bool follow();
  /// The scene in force with the `keys` of display as `source` has them, or as it is if it cannot take them.
  ScenePtr presentWith(const Document& source, const std::vector<std::string>& keys) const;
  /// The scene as the first `made` changes left it, displayed like the present one. Throws InputError.
  ScenePtr recall(std::size_t made) const;
  /// Pauses where it is, since the course cannot be followed further.
  void giveUp(const std::exception_ptr& error);
  void adopt(ScenePtr scene);
  void tellOfRecall();

  Seconds seekOn(const std::stop_token& stop);
  /// Goes to the nearest known state that is not past the target. Returns false if it has given up.
  bool setOut();
  void endSeek();
  void keepSnapshot();

  /// Returns how long there is nothing more to do.
  Seconds work(const std::stop_token& stop);
  /// Returns what is left of a slice in which no step could be taken.
  Seconds advance(Goal goal, const std::stop_token& stop);
  Instant now() const { return {simulation_->step(), simulation_->time()}; }
  void reportNotes();
  void serveFrames();
  bool hasMet(const Goal& goal) const;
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
  CourseLog* log_;
  History* history_;
  std::deque<Command> waiting_;

  ScenePtr scene_;
  std::unique_ptr<Simulation> simulation_;
  std::uint64_t runNumber_ = 0;
  std::uint64_t revision_ = 0;
  std::optional<Touch> touch_;
  std::optional<std::string> instability_;  ///< What the simulation said when it blew up.

  std::size_t made_ = 0;           ///< Of the log's steering changes.
  std::int64_t sampled_ = 0;       ///< The step up to which samples and notes have been sent.
  std::deque<Change> cues_;        ///< The changes of display that a replay has yet to show.
  ScenePtr told_;                  ///< The version that the last event named.
  std::deque<Document> outdated_;  ///< Those before it, on which an edit that is on its way may rest.
  std::optional<Clock::time_point> draggedAt_;
  std::optional<Seeking> seeking_;
  Clock::time_point shownAt_;  ///< When a seek began, or last let the view see how far it was.

  std::optional<Goal> goal_;  ///< What is left of it; none while paused.
  Playback playback_;
  bool starved_ = false;  ///< Whether the last call for a step that was due brought none.
  SliceSizer slice_;
  RateMeter workRate_;
  RateMeter speed_;
  RateMeter busyShare_;
  Clock::time_point lastAdvance_;
  Clock::time_point revisedAt_;
  bool abandoned_ = false;  ///< Whether the last call for steps was given up with none taken.
};

}  // namespace fluxarium
