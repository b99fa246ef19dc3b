#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <stop_token>

#include "compute/device/executor.h"
#include "compute/io/series.h"
#include "compute/run/frame.h"
#include "compute/run/goal.h"
#include "compute/run/note.h"
#include "compute/run/state.h"
#include "compute/run/tally.h"
#include "compute/run/touch.h"

namespace fluxarium {

class Model;
struct Results;

/// Where a frame's data goes.
class FrameStorage {
public:
  virtual ~FrameStorage() = default;
  /// That much of the executor's memory, for all the frame's layers. Called at most once a frame.
  virtual std::byte* acquire(std::size_t bytes) = 0;
};

/// Thrown by Simulation::advance when the numbers have blown up. The message says where, when and what to change. The
/// samples up to then have been appended, and the simulation can still be drawn and exported, but goes no further.
class Instability : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// A run in progress. One thread uses it at a time. The same calls on the same device give the same bits, however the
/// steps are divided among calls to advance.
class Simulation {
public:
  virtual ~Simulation() = default;

  virtual std::int64_t step() const = 0;
  virtual double time() const = 0;
  /// Whether the time is at or past `time`, rounding error aside.
  virtual bool hasReached(double time) const = 0;
  /// How many of the solver's work units (Solver::workUnit) a step updates.
  virtual double workPerStep() const = 0;
  /// How many steps it takes in one pass over memory, and so runs fastest in multiples of.
  virtual int stepsPerPass() const { return 1; }
  /// Whether all steps are of one length.
  virtual bool hasEvenSteps() const { return false; }
  virtual std::vector<Column> columns() const = 0;
  /// Cheap enough to ask after every slice.
  virtual std::vector<Tally> tallies() const { return {}; }
  /// Measures of the whole run so far, by their keys in summary.json.
  virtual std::map<std::string, double> figures() const { return {}; }
  /// What its monitors have found so far; null if it has none. Unless they are to be `complete`, only what is plotted
  /// is worked out.
  virtual std::shared_ptr<const Results> results(bool /*complete*/) { return nullptr; }
  /// What it has had to say since the last call.
  virtual std::vector<Note> takeNotes() { return {}; }
  /// Whether its input is used up, so that it can take no more steps.
  virtual bool hasEnded() const { return false; }

  /// Steps towards `goal`, stopping early if asked to, and appends the probes' readings to `samples`. The work is
  /// complete on return. One that is waiting for its input may return with no step taken.
  virtual void advance(const Goal& goal, Samples& samples, const std::stop_token& stop) = 0;

  /// Goes on under `model`, which differs from the current one in live parameters only. If it throws InputError,
  /// nothing has changed.
  virtual void retune(std::shared_ptr<const Model> model) = 0;

  /// Says where the pointer is held down, or that it no longer is.
  virtual void touch(const std::optional<Touch>& /*touch*/) {}

  /// Fills in the frame's domain and layers.
  virtual void publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) = 0;

  /// The field in view along `line`, about as finely as it is resolved.
  virtual Profile profile(const Segment& line) { return {.line = line}; }

  /// Writes the present state in the format that the extension names.
  virtual void exportTo(const std::filesystem::path& path) const = 0;

  /// Before the first step: has it write result files of its own kind into `folder`, which exists, as it goes.
  virtual void beginResults(const std::filesystem::path& /*folder*/) {}
  /// Completes those files. Throws if any could not be written.
  virtual void finishResults() {}

  virtual State save() const = 0;
  /// What save() would give now. Only what must be done before the next step is done here.
  virtual FrozenState freeze() const {
    return [state = save()]() mutable { return std::move(state); };
  }
  /// Takes up a state saved under an equal model, on any back end. Throws InputError, with nothing changed, if the
  /// state does not fit.
  virtual void restore(const State& state) = 0;
};

/// Memory that a simulation will take. Doubles, since an absurd scene can ask for more than an integer holds.
struct Footprint {
  double executorBytes = 0;
  double hostBytes = 0;
};

struct StartOptions {
  bool watched = false;  ///< A person may switch views at any time.
  bool plain = false;    ///< Use the plain kernels, against which the tuned ones are tested.
};

/// A solver's reading of a scene: checked, immutable, and holding no large arrays.
class Model : public std::enable_shared_from_this<Model> {
public:
  virtual ~Model() = default;

  virtual Footprint footprint(Backend backend, const StartOptions& options) const = 0;
  /// Throws InputError unless Simulation::exportTo knows the extension.
  virtual void requireExportFormat(const std::filesystem::path& path) const = 0;
  /// Whether its simulations come to an end by themselves.
  virtual bool hasOwnEnd() const { return false; }
  /// The most steps that they then take, if that can be told beforehand.
  virtual std::optional<std::int64_t> mostSteps() const { return std::nullopt; }
  /// The time at which they then end, likewise.
  virtual std::optional<double> endTime() const { return std::nullopt; }
  /// What has happened then, for a status bar; empty if their input or their schedule is used up.
  virtual std::string endWords() const { return {}; }
  /// Whether Simulation::results has any.
  virtual bool hasResults() const { return false; }
  /// Whether a run can go on under `next`, a model of the same solver that differs in live parameters only.
  virtual bool canBecome(const Model& /*next*/) const { return true; }
  /// Why a GPU would gain nothing, as a clause: "the deck has only 300 cells". Empty if it would.
  virtual std::string reasonForCpu() const { return {}; }
  /// The executor must outlive the simulation.
  virtual std::unique_ptr<Simulation> start(Executor& executor, const StartOptions& options) const = 0;
};

}  // namespace fluxarium
