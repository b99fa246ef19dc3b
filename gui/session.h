#pragma once

#include <QObject>
#include <QTimer>

#include <deque>
#include <filesystem>

#include "compute/run/runner.h"
#include "compute/saved/series_table.h"
#include "gui/files/scene_loader.h"
#include "gui/files/scene_origin.h"

namespace fluxarium::gui {

/// The scene in the window and the runner that plays it. Lives on the GUI thread and never waits for the worker: an
/// edit counts at once, and is taken back if the runner turns it down. What may be slow to read counts once it
/// has been read.
class Session : public QObject {
  Q_OBJECT

public:
  /// See Runner for `cpu`.
  explicit Session(std::shared_ptr<Executor> executor, std::shared_ptr<Executor> cpu = nullptr);

  Runner& runner() { return runner_; }
  SceneLoader& loader() { return loader_; }
  /// The one that the run is on.
  const Executor& executor() const;
  /// Empty unless the run is on the CPU in place of the runner's main executor.
  const std::string& reasonForCpu() const { return reasonForCpu_; }
  /// Null until the first open().
  const ScenePtr& scene() const { return current_.scene; }
  /// What the last edit made. It is not scene() while the run is rewound to before that.
  const ScenePtr& latestVersion() const { return current_.latest; }
  /// As of the last poll.
  const Status& status() const { return status_; }
  const std::string& workUnit() const { return workUnit_; }
  /// The samples of the run's course.
  const SeriesTable& series() const { return series_; }

  /// `file` is empty for a built-in scene, which starts in finer detail on a GPU.
  void open(const ScenePtr& scene, const std::filesystem::path& file);
  /// A saved run is taken up paused.
  void open(const Input& input);
  /// Opens what readInput can read. If it is faulty, this says why and the run goes on untouched.
  void open(const std::string& name);
  /// Reads the file again, or drops the edits of a built-in scene.
  void reload();
  /// Goes over to the scene file as it is now, as an edit would. Unless the file is faulty, `done` learns whether it
  /// was taken: it is not, if the scene was edited meanwhile.
  void rereadFile(const std::function<void(bool)>& done);
  /// Starts again with the files that the scene names as they are now, and with its edits.
  void rereadInputs(const std::function<void()>& done);
  /// Gives up the scene that is being read or started, if there is one.
  void cancelLoad();
  /// Throws if the file cannot be written, or has the name of something other than a scene.
  void saveAs(const std::filesystem::path& file);
  /// To be called once a saved run holds the scene as it is now.
  std::function<void()> keeper();
  const Source& source() const { return current_.origin->source(); }
  /// What was opened, or last saved to.
  const std::filesystem::path& file() const { return source().file; }
  /// Whether that holds the scene's text. It does not if it is a solver's own kind of input, such as a recording.
  bool hasSceneFile() const { return source().isSceneFile; }
  /// Writes the present state, between steps. exported() or exportFailed() follows.
  void exportTo(const std::filesystem::path& path);
  bool isModified() const { return current_.origin->differsFromSaved(*current_.latest); }
  /// Whether there are edits, other than to the view and the speed, that no file holds.
  bool hasEditsToLose() const { return current_.origin->lacks(*current_.latest); }
  /// Whether another program has changed the file since it was opened or saved here.
  bool fileChangedOutside() const { return current_.origin->hasChangedOnDisk(); }

  /// If the edits are faulty, this says why and the run goes on untouched.
  void edit(const std::vector<Edit>& edits);
  /// Goes over to another version of the present scene, as an edit would.
  void replace(const ScenePtr& version);
  /// Shows that something typed could not be read.
  void complain(const QString& message) { emit refused(message); }
  /// How many times finer the scene is than its text was when opened; empty if that cannot be changed.
  std::optional<double> detail() const;
  void setDetail(double factor);

  /// Whether there is a simulation, or will be: false after one has failed, or could not start.
  bool isAlive() const { return !broken_; }
  bool hasBlownUp() const { return unstable_; }
  bool isRunning() const { return motion_ != Motion::Paused && motion_ != Motion::Stepping; }
  /// Whether the run has paused because its input is used up.
  bool isAtEnd() const { return atEnd_; }
  /// From time zero, if the input is used up.
  void run();
  void pause();
  void step();
  void runSteps(std::int64_t steps);
  /// Runs to `goal`, counted from time zero, however often it is paused on the way.
  void runTo(Goal goal);
  void reset();
  /// Pauses, and goes to the last step at or before `time`. Running on follows the course, and an edit branches.
  void seek(double time);
  void stepBack();
  /// Follows the course again from time zero, and pauses at its end.
  void replay();

  /// Simulated seconds a second, or Runner::kUnlimitedSpeed, which is not saved with the scene.
  double speed() const;
  void setSpeed(double speed);

signals:
  /// scene(), file() or speed() may be different, or a control that proposed an edit must go back.
  void changed();
  /// Another scene is about to be sent to the runner.
  void opening();
  /// The runner has started a scene that was opened, as opposed to edited.
  void opened();
  /// An edit or a scene has been found right.
  void accepted();
  /// An edit or a scene is faulty, or the simulation broke.
  void refused(const QString& message);
  void started(const std::vector<fluxarium::Column>& columns);
  void retuned(const std::vector<fluxarium::Column>& columns);
  /// The samples after `at` belong to a branch that has been left.
  void branched(const fluxarium::Instant& at);
  /// An edit, not a replace(), has been found right.
  void edited(const fluxarium::ScenePtr& before, const fluxarium::ScenePtr& after);
  void sampled(const fluxarium::Samples& samples);
  void setAside(const fluxarium::event::SetAside& run);
  void noted(const fluxarium::Note& note);
  void exported(const QString& message);
  void exportFailed(const QString& message);
  void runningChanged();
  void goalReached();
  /// The runner has been asked for another moment of the course.
  void sought();
  void failed();
  /// Follows failed(), if the cause was the device's. It may not work again in this process.
  void faulted(const QString& cause);
  /// The run has blown up and paused; its last state is still on show.
  void blewUp(const QString& message);
  void polled();

private:
  enum class Motion { Paused, Stepping, Counting, ToGoal, Endless };

  struct Version {
    ScenePtr scene;
    std::shared_ptr<SceneOrigin> origin;
    ScenePtr latest;
  };

  /// A saved run that the runner has yet to answer.
  struct Resuming {
    ScenePtr scene;
    std::int64_t step = 0;
    std::shared_ptr<Resumption> run;
  };

  void read(const std::function<Input()>& job, const std::filesystem::path& file);
  void start(const Input& input);
  void editInBackground(const std::vector<Edit>& edits);
  void send(const ScenePtr& version);
  void sendSpeed();
  void refuse(const QString& message);
  void adopt(Version version);
  void move(Motion motion, Goal goal = {});
  void continueSteppingBack();
  void poll();
  /// Returns whether all of it has been passed on. Later events wait until then.
  bool passOnHistory();
  std::shared_ptr<Resumption> takeResumption(const ScenePtr& scene);
  /// Takes the runner's answer to `scene`, which also settles all that were sent before it.
  std::optional<Version> settle(const ScenePtr& scene);
  void confirm(const ScenePtr& scene, bool staysPaused = false);
  void handle(const Note& note) { emit noted(note); }
  void handle(const event::Started& event);
  void handle(const event::Retuned& event);
  void handle(const event::Rejected& event);
  void handle(const event::Failed& event);
  void handle(const event::Unstable& event);
  void handle(const event::Arrived& event);
  void handle(const event::Recalled& event);
  void handle(const event::Branched& event);
  void handle(const event::SetAside& event) { emit setAside(event); }
  void handle(const Samples& samples);

  Runner runner_;
  SceneLoader loader_;
  std::vector<Edit> slowEdits_;       ///< Those that the loader is making.
  std::vector<Edit> editsMeanwhile_;  ///< Live ones, which its result will lack.
  QTimer timer_;
  Version current_;
  Version running_;
  std::deque<Version> unanswered_;
  std::deque<Resuming> resumptions_;
  std::deque<Event> events_;
  std::deque<Samples> history_;  ///< Of a resumed run, yet to be passed on.
  SeriesTable series_;
  Status status_;
  std::string workUnit_;
  std::string reasonForCpu_;
  double speedSent_ = Runner::kUnlimitedSpeed;
  Motion motion_ = Motion::Paused;
  std::int64_t stepsOwed_ = 0;
  int stepsBackOwed_ = 0;
  std::int64_t steppingBackFrom_ = 0;
  std::optional<Goal> goal_;
  bool unlimited_ = false;
  bool broken_ = false;
  bool unstable_ = false;  ///< There is a picture, but to run is to start again.
  bool atEnd_ = false;
};

}  // namespace fluxarium::gui
