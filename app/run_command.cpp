#include "app/commands.h"
#include "app/common.h"
#include "app/run_driver.h"
#include "compute/run/failure.h"
#include "compute/run/interrupt_watch.h"
#include "compute/run/start.h"

namespace fluxarium {
namespace {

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
  RunPlan plan = planRun(options);
  const ScenePtr scene = plan.scene;
  const std::shared_ptr<Executor> executor = announceBackend(options, scene->model->reasonForCpu()).executor;
  requireMemory(*scene, *executor, {});
  RunOutputs outputs{options, plan, executor->backend()};
  const InterruptWatch watch;

  const auto begin = std::chrono::steady_clock::now();
  Runner runner{executor};
  RunDriver driver{runner, std::move(plan), outputs};
  const Ending ending = driver.run();
  const double wallSeconds = std::chrono::duration<double>{std::chrono::steady_clock::now() - begin}.count();

  if (ending.instability) {
    fmt::print(stderr, "fluxarium: {}\n", *ending.instability);
    outputs.noteFailure(*ending.instability);
  }
  if (ending.failure) {
    outputs.noteFailure(messageOf(ending.failure));
  }
  outputs.save(runner, [&] { return driver.setAside(); });
  outputs.finishStreams(runner.status());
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
