#pragma once

#include <deque>

#include "app/options.h"
#include "compute/saved/saved_run.h"

namespace fluxarium {

/// What `fluxarium run` is to do. With neither `resumed` nor `replayed`, it starts `scene`.
struct RunPlan {
  ScenePtr scene;  ///< The one in force at the first step.
  std::optional<Checkpoint> resumed;
  std::optional<Course> replayed;
  /// Changes to make at their times, for a replay whose steps are not those of its log.
  std::deque<Change> cues;
  Instant from;
  Goal goal;  ///< Its steps count from time zero.
  /// Where a step must be made to end, once the course has been followed; see untilToImpose.
  std::optional<double> imposedUntil;
  SeriesTable history;
  std::map<std::string, std::string> labels;
  std::vector<std::string> warnings;  ///< Already printed.
};

/// Opens the input. Throws InputError.
RunPlan planRun(const Options& options);

}  // namespace fluxarium
