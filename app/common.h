#pragma once

#include <fmt/format.h>

#include "app/options.h"
#include "compute/device/backend_choice.h"
#include "compute/run/solver.h"
#include "compute/saved/saved_run.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"

// What several commands do alike.
namespace fluxarium {

/// The back end that the options ask for, announced on standard error. Throws InputError if it cannot be had.
/// Given a Model::reasonForCpu, auto takes the CPU and never starts CUDA.
BackendChoice announceBackend(const Options& options, const std::string& reasonForCpu = {});

/// "12.4 ns", or "730 day" for a solver that counts in days.
std::string formatTime(const Solver& solver, double seconds, int digits = 4);

/// Opens a scene with the options' --set on top, and prints its warnings. If it keeps to a schedule, it is made to end
/// a step at their --until.
ScenePtr openAndWarn(const std::string& input, const Options& options);

/// The time of --until, if `scene` has to be told of it: a run that keeps to a schedule takes long steps, and ends one
/// only where its run.until says.
std::optional<double> untilToImpose(const Scene& scene, const Options& options);

/// Reads the saved run that the options name, and prints its warnings. With --replay, its course has their --set.
SavedRun openSavedAndWarn(const Options& options);

void printWarnings(const std::vector<std::string>& warnings);

/// Makes the folder that --out names, if it is not there. Throws InputError.
void makeOutFolder(const std::filesystem::path& folder);

/// Throws InputError unless the screenshot and the recording, where asked for, could be written.
void validatePictures(const Options& options);

/// Each case, with its solver, whose name begins with `prefix`. Throws InputError if there is none.
template <class Case>
std::vector<std::pair<const Solver*, Case>> selectCases(std::vector<Case> (*Solver::*list)(),
                                                        const std::string& prefix) {
  std::vector<std::pair<const Solver*, Case>> selected;
  std::vector<std::string> names;
  for (const Solver* solver : solvers()) {
    for (const Case& each : (solver->*list)()) {
      names.push_back(each.name);
      if (each.name.starts_with(prefix)) {
        selected.emplace_back(solver, each);
      }
    }
  }
  if (selected.empty()) {
    throw InputError(fmt::format("there is no case \"{}\"; the cases are {}", prefix, fmt::join(names, ", ")));
  }
  return selected;
}

}  // namespace fluxarium
