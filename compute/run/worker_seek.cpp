#include <algorithm>
#include <utility>

#include "compute/run/scene_changes.h"
#include "compute/run/worker.h"

namespace fluxarium {
namespace {

/// A seek that ends sooner shows only where it ends, so that a drag does not flicker between snapshots and targets.
constexpr Seconds kBetweenGlimpses{0.08};

template <class... Kinds>
bool isOneOf(const Command& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}

}  // namespace

bool Worker::awaitsSeek() const {
  using namespace command;
  const Command& first = waiting_.front();
  if (!seeking_ || !isOneOf<command::Edit, Point, SetAside, Inspect>(first) ||
      std::ranges::any_of(waiting_, isOneOf<Load, Reset, Resume, Replay>)) {
    return false;
  }
  if (const auto* edit = std::get_if<command::Edit>(&first)) {
    return areOfOneRun(*scene_, *edit->scene) && !displayEditsIn(*edit->scene);
  }
  if (const auto* point = std::get_if<Point>(&first)) {
    return point->touch.has_value();
  }
  // Any point of the course is as good to save, and a newer seek must not wait for this one.
  return !isOneOf<SetAside>(first) || std::ranges::none_of(waiting_, isOneOf<Seek>);
}

void Worker::apply(const command::SetBudget& setBudget) {
  history_->setBudget(setBudget.bytes);
}

void Worker::keepSnapshot() {
  if (history_->isDue(simulation_->step(), executor_->usedBytes())) {
    history_->keep(now(), made_, [this] { return simulation_->freeze(); });
  }
}

void Worker::apply(const command::Seek& seek) {
  apply(command::Pause{});
  draggedAt_.reset();
  if (seeking_ || !simulation_) {
    mailbox_->settleSeek();
  } else {
    shownAt_ = Clock::now();
  }
  if (simulation_) {
    // Steps that are taken several to a pass are all of one length.
    seeking_ = Seeking{.time = seek.time, .step = log_->stepAt(seek.time, simulation_->hasEvenSteps())};
  }
}

Seconds Worker::seekOn(const std::stop_token& stop) {
  if (!std::exchange(seeking_->hasSetOut, true) && !setOut()) {
    return Seconds::zero();
  }
  const auto goalLeft = [this] {
    Goal goal{.steps = seeking_->step.value_or(log_->end().step) - simulation_->step()};
    goal.until = seeking_->step ? goal.until : seeking_->time;
    return goal;
  };
  const auto isThere = [&] { return instability_ || hasMet(goalLeft()); };
  const Seconds idle = isThere() ? Seconds::zero() : advance(goalLeft(), stop);
  if (!seeking_) {
    return Seconds::zero();
  }
  if (isThere()) {
    if (simulation_->step() == 0 || !(simulation_->time() > seeking_->time)) {
      endSeek();
      return Seconds::zero();
    }
    seeking_ = Seeking{.time = seeking_->time, .step = simulation_->step() - 1, .hasPassed = true};
  }
  if ((!seeking_->hasPassed || !seeking_->hasSetOut) && Clock::now() - shownAt_ >= kBetweenGlimpses) {
    tellOfRecall();
    serveFrames();
    shownAt_ = Clock::now();
  }
  return idle;
}

bool Worker::setOut() {
  const std::int64_t step = seeking_->step.value_or(log_->end().step);
  const double time = seeking_->step ? Goal{}.until : seeking_->time;
  const std::optional<History::Snapshot> snapshot = history_->latest(step, time);
  const bool isOnTheWay = !instability_ && simulation_->step() <= step && simulation_->time() <= time;
  if (isOnTheWay && (!snapshot || snapshot->at.step <= simulation_->step())) {
    return follow();
  }

  const std::size_t made = snapshot ? snapshot->made : 0;
  ScenePtr scene = scene_;
  try {
    if (log_->versionAfter(made) != log_->versionAfter(made_)) {
      scene = recall(made);
    }
    if (!snapshot) {
      simulation_ = start(*scene, *executor_);
    } else if (scene != scene_) {
      simulation_->retune(scene->model);
    }
  } catch (const InputError&) {
    if (!simulation_) {
      throw;
    }
    giveUp(std::current_exception());
    return false;
  }
  if (snapshot) {
    simulation_->restore(*snapshot->state);
  }
  scene_ = scene;
  ++revision_;
  made_ = made;
  touch_ = log_->touchAfter(made_);
  instability_.reset();
  frames_.invalidate();
  const bool hasFollowed = follow();
  simulation_->takeNotes();
  return hasFollowed;
}

void Worker::endSeek() {
  if (!seeking_) {
    return;
  }
  seeking_.reset();
  if (simulation_) {
    lastAdvance_ = Clock::now();
    playback_.resume(simulation_->time(), lastAdvance_);
    abandoned_ = false;
    frames_.restart(simulation_->time());
    tellOfRecall();
  }
  publishStatus();
  mailbox_->settleSeek();
}

}  // namespace fluxarium
