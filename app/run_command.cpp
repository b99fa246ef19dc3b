#include "app/commands.h"
#include "app/common.h"
#include "app/progress_bar.h"
#include "app/run_outputs.h"
#include "compute/run/failure.h"
#include "compute/run/interrupt_watch.h"
#include "compute/run/start.h"

namespace fluxarium {
namespace {

constexpr std::chrono::milliseconds kPatience{50};

Goal goalOf(const Options& options, const Scene& scene) {
  if (options.goal) {
    return *options.goal;
  }
  if (scene.until) {
    return {.until = *scene.until};
  }
  if (!scene.model->hasOwnEnd()) {
    throw InputError(
        fmt::format("{}: nothing ends this run; give --steps or --until, or run.until in the scene", options.input));
  }
  return {};
}

/// The goal, or the end of the input where that is known to come first.
Goal expectedEnd(Goal goal, const Scene& scene) {
  goal.steps = std::min(goal.steps, scene.model->mostSteps().value_or(goal.steps));
  goal.until = std::min(goal.until, scene.model->endTime().value_or(goal.until));
  return goal;
}

struct Ending {
  bool completed = false;
  std::exception_ptr failure;
  std::optional<std::string> instability;
};

/// Starts the loaded scene and passes its samples on until it has paused or failed.
Ending follow(Runner& runner, const Scene& scene, const Goal& goal, RunOutputs& outputs) {
  ProgressBar progress{*scene.solver, expectedEnd(goal, scene)};
  bool started = false;
  bool cutShort = false;
  while (true) {
    for (const Event& event : runner.takeEvents(kPatience)) {
      if (const auto* samples = std::get_if<Samples>(&event)) {
        outputs.append(*samples);
      } else if (const auto* note = std::get_if<Note>(&event)) {
        progress.clear();
        outputs.tell(*note);
      } else if (const auto* start = std::get_if<event::Started>(&event)) {
        outputs.begin(runner, start->columns);
        runner.run(goal);
        started = true;
      } else if (const auto* rejected = std::get_if<event::Rejected>(&event)) {
        std::rethrow_exception(rejected->error);
      } else if (const auto* failed = std::get_if<event::Failed>(&event)) {
        return {.failure = failed->error};
      } else if (const auto* unstable = std::get_if<event::Unstable>(&event)) {
        return {.instability = unstable->message};
      } else if (std::holds_alternative<event::Arrived>(event)) {
        return {.completed = !cutShort};
      }
    }
    progress.clear();
    if (started && !cutShort && (InterruptWatch::interrupted() || outputs.allLost())) {
      runner.run({.steps = 0});
      outputs.stopRecording();
      cutShort = true;
    }
    progress.show(runner.status());
  }
}

/// What the run holds at its end, where it counts that; the scene knows only what it starts with. Other counts follow.
std::string sizeOf(const Scene& scene, const std::vector<Tally>& tallies) {
  std::string counts;
  for (const Tally& tally : tallies) {
    if (!tally.isLoss) {
      counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", tally.count, tally.label);
    }
  }
  if (counts.empty()) {
    return scene.detail.resolution;
  }
  const bool countsSize = !scene.detail.product.empty() || counts.find(scene.solver->workUnit) != std::string::npos;
  return countsSize ? counts : fmt::format("{} ({})", scene.detail.resolution, counts);
}

std::string closingLine(const Scene& scene, const Status& status, bool completed, double wallSeconds) {
  const char* const opening = completed ? "Done:" : "Stopped after";
  const std::string size = sizeOf(scene, status.tallies);
  const std::string time = formatTime(*scene.solver, status.time);
  const std::string& product = scene.detail.product;
  const char* const plural = status.step == 1 ? "" : "s";
  if (product.empty()) {
    return fmt::format("{} {} step{} of {}, at t = {}, in {:.2f} s.", opening, status.step, plural, size, time,
                       wallSeconds);
  }
  if (completed && status.step == 0) {
    return fmt::format("Done in {:.2f} s. The {} has {}.", wallSeconds, product, size);
  }
  return fmt::format("{} {} frame{}, at t = {}, in {:.2f} s. The {} has {}.", opening, status.step, plural, time,
                     wallSeconds, product, size);
}

std::string balanceSentence(const std::map<std::string, double>& figures) {
  const auto error = figures.find("mass_balance_error");
  return error == figures.end() ? "" : fmt::format(" Mass balances to {:.1e} of what is in place.", error->second);
}

}  // namespace

int runCommand(const Options& options) {
  const ScenePtr scene = openAndWarn(options.input, options);
  const Goal goal = goalOf(options, *scene);
  const std::shared_ptr<Executor> executor = announceBackend(options, scene->model->reasonForCpu()).executor;
  requireMemory(*scene, *executor, {});
  RunOutputs outputs{options, scene, executor->backend()};
  const InterruptWatch watch;

  const auto begin = std::chrono::steady_clock::now();
  Runner runner{executor};
  runner.load(scene);
  const Ending ending = follow(runner, *scene, goal, outputs);
  const double wallSeconds = std::chrono::duration<double>{std::chrono::steady_clock::now() - begin}.count();

  if (ending.instability) {
    fmt::print(stderr, "fluxarium: {}\n", *ending.instability);
    outputs.noteFailure(*ending.instability);
  }
  if (ending.failure) {
    outputs.noteFailure(messageOf(ending.failure));
  }
  outputs.finishStreams();
  if (!ending.failure) {
    outputs.writeFinalState(runner);
  }
  outputs.writeSummary(runner, wallSeconds, ending.completed);
  if (ending.failure) {
    std::rethrow_exception(ending.failure);
  }

  const Status status = runner.status();
  fmt::print(stderr, "{}{}\n", closingLine(*scene, status, ending.completed, wallSeconds),
             balanceSentence(outputs.figures()));
  for (const Tally& tally : status.tallies) {
    if (tally.isLoss && tally.count != 0) {
      fmt::print(stderr, "warning: {} {}\n", tally.count, tally.label);
    }
  }
  if (InterruptWatch::interrupted() && !ending.completed) {
    return kExitInterrupted;
  }
  return outputs.anyFailed() ? kExitFailed : kExitDone;
}

}  // namespace fluxarium
