#pragma once

#include "app/progress_bar.h"
#include "app/run_outputs.h"

namespace fluxarium {

struct Ending {
  bool completed = false;
  std::exception_ptr failure;
  std::optional<std::string> instability;
};

/// Takes a runner through a plan, in legs that end wherever something is to be done, and feeds the outputs.
class RunDriver {
public:
  RunDriver(Runner& runner, RunPlan plan, RunOutputs& outputs);

  /// Returns once the run has paused or failed. Throws what keeps it from starting.
  Ending run();
  /// After that. Empty if it has gone wrong.
  std::optional<Checkpoint> setAside();

private:
  void start();
  /// Makes the changes that are due.
  void steer();
  void edit(ScenePtr scene);
  Goal nextLeg() const;
  bool hasReached(double time);
  bool hasMetGoal();
  bool isSound() const { return !ending_.failure && !ending_.instability; }

  /// Deals with events up to the first of this kind. Empty if the run goes wrong first.
  template <class Wanted>
  std::optional<Wanted> await();
  void handle(const Event& event);
  /// Whether the run is to stop before its goal. The first time, it has the runner do so.
  bool cutShortIfAsked();

  Runner* runner_;
  RunPlan plan_;
  RunOutputs* outputs_;
  ProgressBar progress_;
  ScenePtr scene_;
  std::deque<Event> events_;
  std::optional<Edit> ownUntil_;  ///< Undoes RunPlan::imposedUntil.
  Ending ending_;
  bool underWay_ = false;
  bool cutShort_ = false;
};

}  // namespace fluxarium
