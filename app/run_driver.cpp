#include "app/run_driver.h"

#include <future>

#include "app/common.h"
#include "compute/run/interrupt_watch.h"

namespace fluxarium {
namespace {

constexpr std::chrono::milliseconds kPatience{50};
constexpr const char* kUntil = "run.until";

/// The goal, or the end of the input where that is known to come first.
Goal expectedEnd(Goal goal, const Scene& scene) {
  goal.steps = std::min(goal.steps, scene.model->mostSteps().value_or(goal.steps));
  goal.until = std::min(goal.until, scene.model->endTime().value_or(goal.until));
  return goal;
}

}  // namespace

RunDriver::RunDriver(Runner& runner, RunPlan plan, RunOutputs& outputs)
    : runner_{&runner},
      plan_{std::move(plan)},
      outputs_{&outputs},
      progress_{*plan_.scene->solver, plan_.from, expectedEnd(plan_.goal, *plan_.scene)} {}

template <class Wanted>
std::optional<Wanted> RunDriver::await() {
  while (isSound()) {
    if (events_.empty()) {
      progress_.clear();
      if (underWay_) {
        cutShortIfAsked();
        progress_.show(runner_->status());
      }
      std::ranges::move(runner_->takeEvents(kPatience), std::back_inserter(events_));
      continue;
    }
    Event event = std::move(events_.front());
    events_.pop_front();
    handle(event);
    if (auto* wanted = std::get_if<Wanted>(&event)) {
      progress_.clear();
      return std::move(*wanted);
    }
  }
  progress_.clear();
  return std::nullopt;
}

void RunDriver::handle(const Event& event) {
  const auto adopt = [this](const auto& news) {
    scene_ = news.scene;
    outputs_->adopt(news.scene, news.columns);
  };
  if (const auto* samples = std::get_if<Samples>(&event)) {
    outputs_->append(*samples);
  } else if (const auto* note = std::get_if<Note>(&event)) {
    progress_.clear();
    outputs_->tell(*note);
  } else if (const auto* started = std::get_if<event::Started>(&event)) {
    adopt(*started);
  } else if (const auto* retuned = std::get_if<event::Retuned>(&event)) {
    adopt(*retuned);
  } else if (const auto* recalled = std::get_if<event::Recalled>(&event)) {
    adopt(*recalled);
  } else if (const auto* branched = std::get_if<event::Branched>(&event)) {
    outputs_->branch(branched->at);
  } else if (const auto* rejected = std::get_if<event::Rejected>(&event)) {
    if (!underWay_) {
      std::rethrow_exception(rejected->error);
    }
    ending_.failure = rejected->error;
  } else if (const auto* failed = std::get_if<event::Failed>(&event)) {
    ending_.failure = failed->error;
  } else if (const auto* unstable = std::get_if<event::Unstable>(&event)) {
    ending_.instability = unstable->message;
  }
}

bool RunDriver::cutShortIfAsked() {
  if (!cutShort_ && (InterruptWatch::interrupted() || outputs_->allLost())) {
    runner_->run({.steps = 0});
    outputs_->stopRecording();
    cutShort_ = true;
  }
  return cutShort_;
}

void RunDriver::start() {
  const bool isEdited = plan_.resumed && plan_.resumed->scene != plan_.scene;
  if (plan_.resumed) {
    runner_->resume(std::move(*plan_.resumed));
  } else if (plan_.replayed) {
    runner_->replay(std::move(*plan_.replayed));
  } else {
    runner_->load(plan_.scene);
  }
  await<event::Started>();
  if (isEdited) {
    edit(plan_.scene);
  }
  steer();
  if (plan_.resumed && !cutShort_ && isSound() && plan_.goal.steps > plan_.from.step && hasMetGoal()) {
    outputs_->tell({runner_->status().ended ? "this run has come to the end of its input; --replay runs it again"
                                            : "this run has already got that far; a later --until, or --steps, takes "
                                              "it on, and --replay runs it again"});
  }
}

Ending RunDriver::run() {
  start();
  if (!isSound()) {
    return ending_;
  }
  outputs_->begin(*runner_);
  outputs_->exportIfDue(*runner_);
  underWay_ = true;
  do {
    runner_->run(nextLeg());
    if (await<event::Arrived>()) {
      steer();
      outputs_->exportIfDue(*runner_);
      ending_.completed = isSound() && hasMetGoal();
    }
  } while (isSound() && !ending_.completed && !cutShortIfAsked());
  cutShort_ = true;
  return ending_;
}

void RunDriver::edit(ScenePtr scene) {
  if (isSound()) {
    runner_->edit(std::move(scene));
    await<event::Retuned>();
  }
}

void RunDriver::steer() {
  for (; !plan_.cues.empty() && hasReached(plan_.cues.front().at.time); plan_.cues.pop_front()) {
    if (const Change& change = plan_.cues.front(); change.document) {
      edit(readScene(*change.document));
    } else {
      runner_->touch(change.touch);
    }
  }
  // Any earlier, this would be a branch, and the rest of the course would be lost.
  const Status status = runner_->status();
  if (plan_.imposedUntil && plan_.cues.empty() && status.step >= status.end.step && isSound()) {
    const double until = *std::exchange(plan_.imposedUntil, std::nullopt);
    if (!hasReached(until) && scene_->until != until) {
      const Value* own = scene_->document.find(kUntil);
      ownUntil_ = Edit{kUntil, own != nullptr ? std::optional{*own} : std::nullopt};
      edit(scene_->with({{kUntil, Value{until}}}));
    }
  }
}

Goal RunDriver::nextLeg() const {
  const Status status = runner_->status();
  Goal leg = outputs_->nextExport();
  leg.steps = std::min(leg.steps, plan_.goal.steps - status.step);
  leg.until = std::min(leg.until, plan_.goal.until);
  if (!plan_.cues.empty()) {
    leg.until = std::min(leg.until, plan_.cues.front().at.time);
  } else if (plan_.imposedUntil) {
    leg.steps = std::min(leg.steps, status.end.step - status.step);
  }
  return leg;
}

bool RunDriver::hasReached(double time) {
  bool reached = false;
  try {
    onWorker(*runner_, [&](Simulation& simulation) { reached = simulation.hasReached(time); });
  } catch (const std::future_error&) {
    await<event::Failed>();
  }
  return reached;
}

bool RunDriver::hasMetGoal() {
  const Status status = runner_->status();
  return status.ended || status.step >= plan_.goal.steps || hasReached(plan_.goal.until);
}

std::optional<Checkpoint> RunDriver::setAside() {
  if (!isSound()) {
    return std::nullopt;
  }
  if (ownUntil_) {
    edit(scene_->with({*ownUntil_}));  // --until was for this command alone.
  }
  runner_->checkpoint();
  const std::optional<event::SetAside> answer = await<event::SetAside>();
  return answer && answer->checkpoint ? std::optional{answer->checkpoint()} : std::nullopt;
}

}  // namespace fluxarium
