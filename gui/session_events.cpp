// Session: what the runner reports.
#include <QElapsedTimer>

#include <algorithm>
#include <utility>

#include "compute/run/failure.h"
#include "gui/files/resumption.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

/// Of each poll, for handing a resumed run's samples to the plots.
constexpr qint64 kHistorySliceMs = 12;

template <class Error>
bool holds(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    return dynamic_cast<const Error*>(&error) != nullptr;
  }
}

}  // namespace

void Session::poll() {
  std::ranges::move(runner_.takeEvents(), std::back_inserter(events_));
  status_ = runner_.status();
  while (passOnHistory() && !events_.empty()) {
    const Event event = std::move(events_.front());
    events_.pop_front();
    std::visit([this](const auto& specific) { this->handle(specific); }, event);
  }
  continueSteppingBack();
  emit polled();
}

bool Session::passOnHistory() {
  QElapsedTimer clock;
  clock.start();
  while (!history_.empty() && !clock.hasExpired(kHistorySliceMs)) {
    const Samples piece = std::move(history_.front());
    history_.pop_front();
    emit sampled(piece);
    if (history_.empty() && series_.allColumns() != series_.columns()) {
      emit retuned(series_.columns());
    }
  }
  return history_.empty();
}

std::shared_ptr<Resumption> Session::takeResumption(const ScenePtr& scene) {
  const auto found = std::ranges::find(resumptions_, scene, &Resuming::scene);
  if (found == resumptions_.end()) {
    return nullptr;
  }
  std::shared_ptr<Resumption> run = found->run;
  resumptions_.erase(resumptions_.begin(), found + 1);
  return run;
}

std::optional<Session::Version> Session::settle(const ScenePtr& scene) {
  const auto found = std::ranges::find(unanswered_, scene, &Version::scene);
  if (found == unanswered_.end()) {
    return std::nullopt;
  }
  Version version = *found;
  unanswered_.erase(unanswered_.begin(), found + 1);
  return version;
}

void Session::confirm(const ScenePtr& scene, bool staysPaused) {
  if (auto version = settle(scene)) {
    const bool isNew = version->origin != running_.origin;
    const bool isFirst = !running_.scene;
    running_ = std::move(*version);
    if (isNew && !isFirst && !isRunning() && !staysPaused) {
      run();  // At time zero there is nothing to look at.
    }
    if (isNew) {
      emit opened();
    }
  }
}

void Session::handle(const event::Started& event) {
  broken_ = false;
  unstable_ = false;
  workUnit_ = event.workUnit;
  reasonForCpu_ = event.reasonForCpu;
  const bool wasAtEnd = std::exchange(atEnd_, false);
  const std::shared_ptr<Resumption> resumed = takeResumption(event.scene);
  series_ = resumed && !resumed->replays ? std::move(resumed->saved.series) : SeriesTable{};
  series_.setColumns(event.columns);
  confirm(event.scene, resumed != nullptr);
  if (unanswered_.empty() && std::exchange(current_.latest, scene()) != scene()) {
    running_ = current_;  // It was reset while rewound, and the later edits have gone with the course.
    emit changed();
  }
  if (wasAtEnd && !resumed && !isRunning()) {
    run();  // An edit has started it again, and no one had paused it.
  }
  emit started(event.columns);
  if (resumed) {
    history_ = std::move(resumed->history);
    if (!history_.empty() && series_.allColumns() != event.columns) {
      emit retuned(series_.allColumns());
    }
    for (const std::string& warning : resumed->saved.warnings) {
      emit noted({warning});
    }
  }
}

void Session::handle(const event::Retuned& event) {
  confirm(event.scene);
  series_.setColumns(event.columns);
  emit retuned(event.columns);
}

void Session::handle(const event::Recalled& event) {
  running_.scene = event.scene;
  series_.setColumns(event.columns);
  if (unanswered_.empty()) {
    current_.scene = event.scene;
    sendSpeed();
    emit changed();
  }
  emit retuned(event.columns);
}

void Session::handle(const event::Branched& event) {
  series_.dropAfter(event.at.step == 0 ? -1 : event.at.time);
  emit branched(event.at);
}

void Session::handle(const event::Rejected& event) {
  settle(event.scene);
  takeResumption(event.scene);
  stepsBackOwed_ = 0;
  if (!event.running) {
    broken_ = true;
    pause();
  } else if (unanswered_.empty() && running_.scene) {
    current_ = running_;
    sendSpeed();
    emit changed();
  }
  if (!holds<Cancelled>(event.error)) {
    emit refused(toQt(messageOf(event.error)));
  } else if (broken_) {
    emit refused("The start was cancelled. Run starts the scene again.");
  }
}

void Session::handle(const event::Failed& event) {
  broken_ = true;
  pause();
  const QString cause = toQt(messageOf(event.error));
  emit refused("The run has stopped: " + cause);
  emit failed();
  if (holds<DeviceError>(event.error)) {
    emit faulted(cause);
  }
}

void Session::handle(const event::Unstable& event) {
  unstable_ = true;
  const bool hadGoal = motion_ == Motion::ToGoal;
  pause();
  emit blewUp(toQt(event.message));
  if (hadGoal) {
    goal_.reset();
    emit goalReached();  // It will get no nearer.
  }
}

void Session::handle(const event::Arrived& /*event*/) {
  atEnd_ = status_.ended;
  if (motion_ == Motion::Stepping && stepsOwed_ > 0) {
    runner_.run({.steps = std::exchange(stepsOwed_, 0)});
  } else if (motion_ == Motion::Endless && !atEnd_) {
    runner_.run();  // The news is of a goal that has since been replaced, or of a run that has.
  } else {
    const Motion before = std::exchange(motion_, Motion::Paused);
    const bool atGoal = before == Motion::ToGoal;
    if (before == Motion::Endless) {
      runner_.pause();  // A restart that is on its way must find the runner as the window shows it.
    }
    emit runningChanged();
    if (atGoal) {
      goal_.reset();
      emit goalReached();
    }
  }
}

void Session::handle(const Samples& samples) {
  series_.append(samples);
  emit sampled(samples);
}

}  // namespace fluxarium::gui
