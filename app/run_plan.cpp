#include "app/run_plan.h"

#include "app/common.h"

namespace fluxarium {
namespace {

/// `fallback` serves a scene that has no end of its own.
Goal goalOf(const Options& options, const RunPlan& plan, const std::optional<Goal>& fallback = {}) {
  if (const std::optional<Goal>& goal = options.goal) {
    return {goal->steps == Goal{}.steps ? goal->steps : plan.from.step + goal->steps, goal->until};
  }
  if (plan.scene->until) {
    return {.until = *plan.scene->until};
  }
  if (plan.scene->model->hasOwnEnd()) {
    return {};
  }
  if (!fallback) {
    throw InputError(
        fmt::format("{}: nothing ends this run; give --steps or --until, or run.until in the scene", options.input));
  }
  return *fallback;
}

RunPlan planStart(const Options& options) {
  RunPlan plan{.scene = openScene(options.input, options.assignments)};
  plan.goal = goalOf(options, plan);
  return plan;
}

RunPlan planResume(const Options& options) {
  SavedRun run = readSavedRun(options.input);
  const Checkpoint& checkpoint = run.checkpoint;
  RunPlan plan{
      .scene = options.assignments.empty() ? checkpoint.scene : withLiveAssignments(checkpoint, options.assignments),
      .from = checkpoint.at,
      .history = std::move(run.series),
      .labels = std::move(run.labels),
      .warnings = std::move(run.warnings)};
  const std::int64_t end = checkpoint.course.end.step;
  plan.goal = goalOf(options, plan, end > plan.from.step ? std::optional{Goal{.steps = end}} : std::nullopt);
  fmt::print(stderr, "Resuming {} at step {}, t = {}.\n", options.input, plan.from.step,
             formatTime(*plan.scene->solver, plan.from.time));
  plan.resumed = std::move(run.checkpoint);
  return plan;
}

RunPlan planReplay(const Options& options) {
  SavedRun run = readSavedRun(options.input);
  const ScenePtr logged = run.checkpoint.course.start;
  Course course = withAssignments(std::move(run.checkpoint.course), options.assignments);
  RunPlan plan{.scene = course.start, .warnings = std::move(run.warnings)};
  const Parameter* detail = logged->find(logged->detail.key);
  const Parameter* wanted = plan.scene->find(logged->detail.key);
  // Finer steps are shorter, but for a map's, which are the frames of its input.
  if (detail != nullptr && wanted != nullptr && detail->value != wanted->value && logged->detail.product.empty()) {
    plan.cues.assign(course.changes.begin(), course.changes.end());
    plan.goal = options.goal.value_or(Goal{.until = course.end.time});
  } else {
    plan.goal = options.goal.value_or(Goal{.steps = course.end.step});
    plan.replayed = std::move(course);
  }
  return plan;
}

}  // namespace

RunPlan planRun(const Options& options) {
  const auto planSaved = options.replay ? planReplay : planResume;
  RunPlan plan = isSavedRun(options.input) ? planSaved(options) : planStart(options);
  plan.imposedUntil = untilToImpose(*plan.scene, options);
  plan.warnings.insert(plan.warnings.end(), plan.scene->warnings.begin(), plan.scene->warnings.end());
  printWarnings(plan.warnings);
  return plan;
}

}  // namespace fluxarium
