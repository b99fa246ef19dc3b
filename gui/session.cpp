// Session: its edits. The rest is in session_files.cpp, session_motion.cpp and session_events.cpp.
#include "gui/session.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "gui/controls/number_spec.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kPollInterval{16};

/// Whether the edited scene may have to read or make its input again.
bool mayTakeLong(const Scene& scene, const std::vector<Edit>& edits) {
  const auto restarts = [&](const Edit& edit) {
    const Parameter* parameter = scene.find(edit.key);
    return parameter != nullptr && parameter->declaration->takesEffect == TakesEffect::AfterRestart;
  };
  return std::ranges::any_of(edits, restarts) ||
         std::ranges::any_of(scene.files, [](const FileStamp& file) { return stampOf(file.path) != file; });
}

}  // namespace

Session::Session(std::shared_ptr<Executor> executor, std::shared_ptr<Executor> cpu)
    : runner_{std::move(executor), true, std::move(cpu)} {
  connect(&timer_, &QTimer::timeout, this, &Session::poll);
  connect(&loader_, &SceneLoader::failed, this, &Session::refuse);
  timer_.start(kPollInterval);
}

const Executor& Session::executor() const {
  return reasonForCpu_.empty() ? runner_.executor() : *runner_.cpu();
}

void Session::edit(const std::vector<Edit>& edits) {
  if (!loader_.isBusy()) {
    slowEdits_.clear();
  }
  if (mayTakeLong(*scene(), edits)) {
    if (loader_.isBusy() && slowEdits_.empty()) {
      refuse("Another scene is being opened. Press Esc to give that up and stay with this one.");
      return;
    }
    editInBackground(edits);
    return;
  }
  ScenePtr version;
  try {
    version = scene()->with(edits);
  } catch (const std::exception& error) {
    refuse(toQt(error.what()));
    return;
  }
  if (!slowEdits_.empty()) {
    editsMeanwhile_.insert(editsMeanwhile_.end(), edits.begin(), edits.end());
  }
  send(version);
}

void Session::editInBackground(const std::vector<Edit>& edits) {
  slowEdits_.insert(slowEdits_.end(), edits.begin(), edits.end());
  editsMeanwhile_.clear();
  loader_.start(
      "Preparing the scene…",
      [before = scene(), all = slowEdits_] {
        return SceneLoader::Result{before, before->with(all)};
      },
      [this](const SceneLoader::Result& result) {
        send(editsMeanwhile_.empty() ? result.toRun : result.toRun->with(std::exchange(editsMeanwhile_, {})));
      });
}

void Session::send(const ScenePtr& version) {
  const ScenePtr before = scene();
  replace(version);
  emit edited(before, version);
}

void Session::replace(const ScenePtr& version) {
  runner_.edit(version);
  // A look at an earlier moment in other colours leaves the later edits on the course.
  const bool looksBack = differsInSubstance(*scene(), *latestVersion()) && !differsInSubstance(*scene(), *version);
  adopt({version, current_.origin, looksBack ? latestVersion() : version});
}

void Session::refuse(const QString& message) {
  emit refused(message);
  emit changed();
}

void Session::adopt(Version version) {
  current_ = std::move(version);
  unanswered_.push_back(current_);
  sendSpeed();
  emit accepted();
  emit changed();
}

void Session::sendSpeed() {
  // A command between two edits would keep the runner from skipping the first.
  if (std::exchange(speedSent_, speed()) != speed()) {
    runner_.setSpeed(speed());
  }
}

double Session::speed() const {
  return unlimited_ ? Runner::kUnlimitedSpeed : scene()->speed;
}

void Session::setSpeed(double speed) {
  unlimited_ = std::isinf(speed);
  if (!unlimited_) {
    edit({{"run.speed", writtenValue(speed, *scene()->find("run.speed"))}});
  }
  sendSpeed();
  emit changed();
}

}  // namespace fluxarium::gui
