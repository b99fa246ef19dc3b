#pragma once

#include <chrono>
#include <filesystem>
#include <vector>

#include "compute/run/solver.h"

namespace fluxarium {

/// --export-every: for each export NAME.EXT, the files NAME_00000.EXT and so on, and NAME.EXT.series, in which
/// ParaView finds their times. Each shows the first step at or past a multiple of the interval, so no step is changed.
class ExportSeries {
public:
  /// Throws InputError if they could not be written.
  ExportSeries(std::vector<std::filesystem::path> exports, double interval, const Solver& solver);

  /// On the worker. If the first call is past time zero, it goes on with the series that is there, if any.
  void writeIfDue(const Simulation& simulation);
  /// How far the run may go before that is called again.
  Goal next() const { return eachStep_ ? Goal{.steps = 1} : Goal{.until = due_}; }
  void finish();

private:
  struct Series {
    std::filesystem::path path;
    std::vector<double> times;  ///< In the solver's own unit.
  };

  void takeUp(Series& series, double time) const;
  bool isDue(const Series& series, const Simulation& simulation) const;
  void writeIndexes();

  std::vector<Series> series_;
  double interval_;
  double secondsInUnit_;
  double due_ = Goal{}.until;
  bool eachStep_ = false;
  std::optional<std::chrono::steady_clock::time_point> indexedAt_;  ///< Empty before the first call.
};

}  // namespace fluxarium
