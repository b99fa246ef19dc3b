#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "compute/run/pace.h"
#include "compute/run/runner.h"

namespace fluxarium {

/// Which of the snapshots at `steps`, in order, is missed least in a course of `end` steps. The gaps that this leaves
/// grow as the square root of their distance from `present`, so that none is more than a few times the mean.
std::size_t leastMissed(const std::vector<std::int64_t>& steps, std::int64_t present, std::int64_t end);

/// Past states of a run, in host memory and within a budget. A thread of its own finishes each and drops the least
/// missed. Safe to use from any thread.
class History {
public:
  struct Snapshot {
    Instant at;
    std::size_t made = 0;  ///< Of the course's steering changes.
    std::shared_ptr<const State> state;
    std::size_t bytes = 0;
  };

  History();

  /// Waits for the snapshot that is being finished, and makes the next due.
  void setBudget(std::size_t bytes);
  void clear();
  void dropAfter(std::int64_t step);
  /// The solver has done other work that a seek must do again.
  void spend(Seconds took);
  /// The run has gone from one step to the other, which took the solver `took`.
  void pass(std::int64_t from, std::int64_t to, Seconds took);

  /// Whether the solver has worked long enough since the last snapshot to pay for one. `mostBytes` is a bound on the
  /// state's size, for as long as that is unknown.
  bool isDue(std::int64_t step, std::size_t mostBytes) const;
  /// Calls `freeze` here and its result later. If either throws, no more snapshots are due.
  void keep(Instant at, std::size_t made, const std::function<FrozenState()>& freeze);

  /// The last that is not past `step` or `time`.
  std::optional<Snapshot> latest(std::int64_t step, double time) const;
  void describe(Landmarks& landmarks) const;

private:
  void finishEach(const std::stop_token& stop);
  /// Returns those that were dropped, to be freed once the mutex is released.
  std::vector<Snapshot> thin();
  std::size_t bytes() const;

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::size_t budget_ = 0;
  std::vector<Snapshot> snapshots_;  ///< In order.
  FrozenState frozen_;
  bool isFinishing_ = false;
  std::optional<Snapshot> coming_;  ///< What is being finished, unless that is no longer wanted.
  std::int64_t present_ = 0;
  std::int64_t end_ = 0;
  std::size_t stateBytes_ = 0;  ///< Of the last state; 0 until there has been one.
  Seconds interval_{0};
  Seconds owed_{0};  ///< The work still to be done before the next.
  std::jthread thread_;
};

}  // namespace fluxarium
