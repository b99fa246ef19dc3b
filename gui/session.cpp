#include "gui/session.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/run/failure.h"
#include "compute/run/solver.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "gui/controls/number_spec.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kPollInterval{16};

Edit detailEdit(const Scene& scene, double factor) {
  const Parameter& length = *scene.find(scene.detail.key);
  return {length.key, writtenValue(length.value.number() / factor, length)};
}

/// A built-in scene starts in finer detail on a GPU.
SceneLoader::Result refined(const ScenePtr& scene, bool refines) {
  if (refines && !scene->document.isEdited(scene->detail.key)) {
    try {
      return {scene, scene->with({detailEdit(*scene, scene->detail.gpuFactor)})};
    } catch (const InputError&) {
      return {scene, scene};  // What was set on the command line holds only at the scene's own detail.
    }
  }
  return {scene, scene};
}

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

bool Session::refines(const std::filesystem::path& file) const {
  return file.empty() && runner_.executor().backend() == Backend::Cuda;
}

void Session::open(const ScenePtr& scene, const std::filesystem::path& file) {
  loader_.cancel();
  start(refined(scene, refines(file)), file);
}

void Session::open(const std::string& input) {
  std::error_code ignored;
  read([input] { return openScene(input); },
       isBuiltInScene(input) ? std::filesystem::path{} : std::filesystem::absolute(input, ignored));
}

void Session::reload() {
  if (file().empty()) {
    read([scene = current_.origin->asOpened()] { return scene; }, {});
  } else {
    open(file().string());
  }
}

void Session::read(const std::function<ScenePtr()>& source, const std::filesystem::path& file) {
  slowEdits_.clear();
  loader_.start(
      file.empty() ? "Preparing the scene…" : "Reading " + fromPath(file) + "…",
      [source, finer = refines(file)] { return refined(source(), finer); },
      [this, file](const SceneLoader::Result& result) { start(result, file); });
}

void Session::start(const SceneLoader::Result& scenes, const std::filesystem::path& file) {
  emit opening();
  unlimited_ = false;
  broken_ = false;
  atEnd_ = false;
  runner_.load(scenes.toRun);
  adopt({scenes.toRun, std::make_shared<SceneOrigin>(file, scenes.asRead, scenes.toRun)});
}

void Session::saveAs(const std::filesystem::path& file) {
  current_.origin->save(scene(), file);
  emit changed();
}

void Session::exportTo(const std::filesystem::path& path) {
  // The runner is a member, so the worker ends before this object does.
  runner_.inspect([this, path](Simulation& simulation) {
    auto outcome = &Session::exported;
    QString message = "Exported step " + groupDigits(simulation.step()) + " to " + fromPath(path);
    try {
      simulation.exportTo(path);
    } catch (const std::exception& error) {
      outcome = &Session::exportFailed;
      message = "Nothing was exported: " + toQt(error.what());
    }
    QMetaObject::invokeMethod(
        this, [this, outcome, message] { (this->*outcome)(message); }, Qt::QueuedConnection);
  });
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
  adopt({version, current_.origin});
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

std::optional<double> Session::detail() const {
  const Parameter* opened = current_.origin->asOpened()->find(scene()->detail.key);
  const Parameter* now = scene()->find(scene()->detail.key);
  if (opened == nullptr || now == nullptr || !now->shown || now->declaration->kind != Kind::Number) {
    return std::nullopt;
  }
  return opened->value.number() / now->value.number();
}

void Session::setDetail(double factor) {
  edit({detailEdit(*current_.origin->asOpened(), factor)});
}

void Session::move(Motion motion, Goal goal) {
  motion_ = motion;
  stepsOwed_ = 0;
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
    move(Motion::ToGoal,
         {.steps = std::max<std::int64_t>(0, goal_->steps - runner_.status().step), .until = goal_->until});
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
  run();
}

void Session::reset() {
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

void Session::poll() {
  const std::vector<Event> events = runner_.takeEvents();
  status_ = runner_.status();
  for (const Event& event : events) {
    std::visit([this](const auto& specific) { this->handle(specific); }, event);
  }
  emit polled();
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

void Session::confirm(const ScenePtr& scene) {
  if (auto version = settle(scene)) {
    const bool isNew = version->origin != running_.origin;
    const bool isFirst = !running_.scene;
    running_ = std::move(*version);
    if (isNew && !isFirst && !isRunning()) {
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
  confirm(event.scene);
  if (wasAtEnd && !isRunning()) {
    run();  // An edit has started it again, and no one had paused it.
  }
  emit started(event.columns);
}

void Session::handle(const event::Retuned& event) {
  confirm(event.scene);
  emit retuned(event.columns);
}

void Session::handle(const event::Rejected& event) {
  settle(event.scene);
  if (!event.running) {
    broken_ = true;
    pause();
  } else if (unanswered_.empty() && running_.scene) {
    current_ = running_;
    sendSpeed();
    emit changed();
  }
  emit refused(toQt(messageOf(event.error)));
}

void Session::handle(const event::Failed& event) {
  broken_ = true;
  pause();
  emit refused("The run has stopped: " + toQt(messageOf(event.error)));
  emit failed();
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
  emit sampled(samples);
}

}  // namespace fluxarium::gui
