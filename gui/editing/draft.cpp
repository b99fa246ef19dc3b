#include "gui/editing/draft.h"

#include <algorithm>
#include <utility>

#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kPollInterval{4};

Trial tryOut(const ScenePtr& scene, const Attempt& attempt) {
  try {
    Trial trial{.alteration = attempt(*scene)};
    trial.version = trial.alteration.edits.empty() ? scene : scene->with(trial.alteration.edits);
    trial.restarts = needsRestart(*scene, *trial.version);
    std::vector<Piece> pieces = piecesOf(*trial.version);
    if (const auto found = std::ranges::find(pieces, trial.alteration.path, &Piece::path); found != pieces.end()) {
      trial.piece = std::move(*found);
    }
    return trial;
  } catch (const std::exception& error) {
    return {.fault = toQt(error.what())};
  }
}

bool areTheSame(const std::vector<Edit>& a, const std::vector<Edit>& b) {
  return std::ranges::equal(a, b, [](const Edit& x, const Edit& y) { return x.key == y.key && x.value == y.value; });
}

}  // namespace

Draft::Draft(Editor& editor) : QObject{&editor}, editor_{&editor} {
  connect(&timer_, &QTimer::timeout, this, &Draft::collect);
  connect(&editor, &Editor::changed, this, [this] {
    if (isOpen() && editor_->session().scene() != inForce_) {
      close();
    }
  });
}

void Draft::begin(const QString& name, bool isLive) {
  cancel();
  name_ = name;
  // What is being read would replace it.
  isLive_ = isLive && !editor_->session().loader().isBusy();
  start_ = editor_->session().scene();
  inForce_ = start_;
}

void Draft::update(Attempt attempt) {
  if (!isOpen()) {
    return;
  }
  attempt_ = std::move(attempt);
  if (!isLive_) {
    hasNewer_ = true;
    launch();
    return;
  }
  Trial trial = tryOut(start_, attempt_);
  if (trial.version) {
    lastRight_ = attempt_;
    if (trial_.version && areTheSame(trial.alteration.edits, trial_.alteration.edits)) {
      trial.version = trial_.version;
    }
    if (!trial.restarts) {
      inForce_ = trial.version;
      editor_->history().commit(name_, trial.version);
    }
  }
  show(std::move(trial));
}

void Draft::show(Trial trial) {
  if (trial.version) {
    trial_ = std::move(trial);
  } else {
    trial_.fault = trial.fault;
  }
  emit changed();
}

void Draft::launch() {
  if (!running_.valid() && std::exchange(hasNewer_, false)) {
    runningAttempt_ = attempt_;
    running_ = std::async(std::launch::async, tryOut, start_, attempt_);
    timer_.start(kPollInterval);
  }
}

void Draft::collect() {
  if (running_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) {
    return;
  }
  timer_.stop();
  Trial trial = running_.get();
  if (const Attempt attempt = std::exchange(runningAttempt_, {})) {
    lastRight_ = trial.version ? attempt : lastRight_;
    show(std::move(trial));
  }
  launch();
}

void Draft::finish() {
  if (!isOpen()) {
    return;
  }
  const Alteration made = trial_.alteration;
  const bool isDone = isLive_ && isInForce();
  const Attempt last = attempt_;
  const Attempt shown = lastRight_;
  if (isDone) {
    close();
    editor_->select(SceneItem::at(made.path));
    emit editor_->noted(toQt(made.note));
    return;
  }
  const ScenePtr start = start_;
  cancel();
  if (!last) {
    return;
  }
  // Let go where it cannot be, it stays where its outline did.
  const auto attempt = [start, last, shown](const Scene& scene) {
    return shown && !tryOut(start, last).version ? shown(scene) : last(scene);
  };
  editor_->apply(name_, attempt, false);
}

void Draft::cancel() {
  const bool hasActed = isOpen() && inForce_ != start_;
  close();
  if (hasActed) {
    editor_->history().abandon();
  }
}

void Draft::close() {
  const bool wasOpen = isOpen();
  start_.reset();
  inForce_.reset();
  attempt_ = lastRight_ = runningAttempt_ = {};
  hasNewer_ = false;
  trial_ = {};
  if (wasOpen) {
    emit changed();
  }
}

}  // namespace fluxarium::gui
