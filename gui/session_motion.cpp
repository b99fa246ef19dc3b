// Session: running, pausing and going back.
#include <algorithm>
#include <cmath>
#include <utility>

#include "gui/session.h"

namespace fluxarium::gui {
namespace {

/// A key that is held down must not go on rewinding long after it has been let go.
constexpr int kMostStepsBackOwed = 8;

}  // namespace

void Session::move(Motion motion, Goal goal) {
  motion_ = motion;
  stepsOwed_ = 0;
  stepsBackOwed_ = 0;
  if (motion == Motion::Paused) {
    runner_.pause();
  } else {
    if (broken_ || unstable_) {
      reset();
    }
    runner_.run(goal);
  }
  emit runningChanged();
}

void Session::run() {
  if (atEnd_) {
    reset();
  }
  if (goal_) {
    const std::int64_t step = resumptions_.empty() ? runner_.status().step : resumptions_.back().step;
    move(Motion::ToGoal, {.steps = std::max<std::int64_t>(0, goal_->steps - step), .until = goal_->until});
  } else {
    move(Motion::Endless);
  }
}

void Session::pause() {
  move(Motion::Paused);
}

void Session::step() {
  // A new goal would replace one that the worker has not reached yet, and a press of the key would be lost.
  if (motion_ == Motion::Stepping) {
    ++stepsOwed_;
  } else {
    move(Motion::Stepping, {.steps = 1});
  }
}

void Session::runSteps(std::int64_t steps) {
  move(Motion::Counting, {.steps = steps});
}

void Session::runTo(Goal goal) {
  goal_ = goal;
  atEnd_ = false;  // A run that was saved at its end stays there.
  run();
}

void Session::reset() {
  stepsBackOwed_ = 0;
  atEnd_ = false;
  unstable_ = false;
  if (std::exchange(broken_, false)) {
    // The runner may have failed before it took up the scene on show.
    runner_.load(scene());
    unanswered_.push_back(current_);
  } else {
    runner_.reset();
  }
}

void Session::seek(double time) {
  if (broken_) {
    return;
  }
  motion_ = Motion::Paused;
  stepsOwed_ = 0;
  stepsBackOwed_ = 0;
  if (time < status_.end.time) {
    atEnd_ = false;
    unstable_ = false;
  }
  runner_.seek(std::max(time, 0.0));
  emit runningChanged();
  emit sought();
}

void Session::stepBack() {
  if (stepsBackOwed_ > 0) {
    stepsBackOwed_ = std::min(stepsBackOwed_ + 1, kMostStepsBackOwed);
  } else if (const Status status = runner_.status(); status.step > 0 && !broken_) {
    seek(std::nextafter(status.time, 0.0));
    stepsBackOwed_ = 1;
    steppingBackFrom_ = status.step;
  }
}

void Session::continueSteppingBack() {
  if (stepsBackOwed_ > 0 && !status_.seeking && status_.step < steppingBackFrom_) {
    if (const int owed = std::exchange(stepsBackOwed_, 0) - 1; owed > 0) {
      stepBack();
      stepsBackOwed_ *= owed;
    }
  }
}

void Session::replay() {
  const Instant end = runner_.status().end;
  if (end.step > 0 && !broken_) {
    seek(0);
    move(Motion::Counting, {.steps = end.step});
  }
}

}  // namespace fluxarium::gui
