#pragma once

#include "compute/run/runner.h"

namespace fluxarium {

/// "40 s", "12 min" or "2.5 h".
std::string formatWait(double seconds);

/// A line on standard error that shows how far a run is, if that is a terminal. With no end in sight, it only counts.
class ProgressBar {
public:
  /// The goal's steps count from time zero.
  ProgressBar(const Solver& solver, Instant from, const Goal& goal);
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(const Status& status);
  void clear();

private:
  const Solver* solver_;
  Instant from_;
  Goal goal_;
  bool onTerminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point begin_ = std::chrono::steady_clock::now();
};

}  // namespace fluxarium
