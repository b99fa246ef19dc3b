#include <algorithm>
#include <utility>

#include "compute/run/scene_changes.h"
#include "compute/run/solver.h"
#include "compute/run/start.h"
#include "compute/run/worker.h"
#include "compute/scene/progress.h"

namespace fluxarium {
namespace {

/// The longest that a hand rests in the midst of a drag.
constexpr Seconds kDragGap{1};
constexpr std::size_t kMostOutdated = 64;

void requireSameRun(const Scene& running, const Scene& logged) {
  if (needsRestart(running, logged)) {
    throw InputError(running.files != logged.files
                         ? "a logged change cannot be made again, since a file that the scene reads has changed"
                         : "a logged change cannot be made while the scene runs");
  }
}

/// `scene` with `keys` as `source` has them; or as it is, if it cannot run on so.
ScenePtr displayedLike(const ScenePtr& scene, const Document& source, const std::vector<std::string>& keys) {
  try {
    ScenePtr displayed = Scene::read(*scene->solver, withKeysOf(scene->document, source, keys));
    return needsRestart(*scene, *displayed) ? scene : displayed;
  } catch (const InputError&) {
    return scene;
  }
}

}  // namespace

std::unique_ptr<Simulation> Worker::start(const Scene& scene, Executor& executor) {
  // The old run stays until the new one stands, unless there is room for only one of them.
  requireMemory(scene, executor, options_, executor.usedBytes());
  if (!fitsInMemory(scene, executor, options_)) {
    simulation_.reset();
    history_->clear();
  }
  return scene.model->start(executor, options_);
}

void Worker::begin(const Checkpoint& from, bool restores) {
  const Scene& first = *from.course.start;
  const std::string reasonForCpu = cpu_ != nullptr ? first.model->reasonForCpu() : std::string{};
  Executor& executor = reasonForCpu.empty() ? *main_ : *cpu_;
  try {
    const std::stop_token cancel = mailbox_->beginStart();
    const ProgressScope scope{std::bind_front(&Mailbox::setStage, mailbox_), cancel};
    CourseLog::requireOrder(from.course, from.at, from.made);
    // What a solver settles when it starts is in no state, so it starts as it did the first time.
    std::unique_ptr<Simulation> simulation = start(first, executor);
    if (restores) {
      if (from.scene != from.course.start) {
        requireSameRun(first, *from.scene);
        simulation->retune(from.scene->model);
      }
      simulation->restore(from.state);
      if (simulation->step() != from.at.step) {
        throw InputError("the saved state is of another step than the run's log");
      }
      simulation->takeNotes();
    }
    if (cancel.stop_requested() && simulation_) {
      throw Cancelled{};
    }
    simulation_ = std::move(simulation);
    mailbox_->setStage({});
  } catch (...) {
    mailbox_->setStage({});
    if (scene_ && !simulation_) {
      throw;
    }
    report(event::Rejected{from.scene, told_, std::current_exception()});
    return;
  }
  executor_ = &executor;
  frames_.setOnHost(executor_ != main_);
  told_ = scene_ = from.scene;
  outdated_.clear();
  ++runNumber_;
  ++revision_;
  revisedAt_ = Clock::now();
  history_->clear();
  made_ = log_->assign(from.course, from.made);
  touch_ = log_->touchAfter(made_);
  sampled_ = std::clamp(from.sampled.value_or(from.course.end.step), from.at.step, from.course.end.step);
  cues_ = from.sampled ? log_->displayFrom(restores ? sampled_ + 1 : 0) : std::deque<Change>{};
  draggedAt_.reset();
  starved_ = false;
  abandoned_ = false;
  instability_.reset();
  slice_ = SliceSizer{simulation_->stepsPerPass()};
  workRate_ = {};
  playback_.resume(simulation_->time(), Clock::now());
  frames_.restart(simulation_->time());
  endSeek();
  report(event::Started{scene_, simulation_->columns(), std::string{scene_->solver->workUnit}, reasonForCpu, now()});
  reportNotes();
  follow();
  tellOfRecall();
}

void Worker::apply(const command::Load& load) {
  begin({.course = {.start = load.scene}, .scene = load.scene}, false);
}

void Worker::apply(const command::Reset& /*reset*/) {
  if (scene_) {
    apply(command::Load{told_});
  }
}

void Worker::apply(const command::Resume& resume) {
  begin(resume.checkpoint, true);
}

void Worker::apply(const command::Replay& replay) {
  begin({.course = replay.course, .scene = replay.course.start, .sampled = 0}, false);
}

void Worker::apply(const command::SetAside& /*setAside*/) {
  event::SetAside answer;
  if (simulation_) {
    try {
      Checkpoint checkpoint{log_->course(), now(), log_->madeInCourse(made_, simulation_->step()), scene_};
      if (sampled_ < log_->end().step) {
        checkpoint.sampled = sampled_;
      }
      answer.checkpoint = [checkpoint = std::move(checkpoint), frozen = simulation_->freeze()]() mutable {
        checkpoint.state = frozen();
        return std::move(checkpoint);
      };
    } catch (...) {
      answer.checkpoint = [error = std::current_exception()]() -> Checkpoint { std::rethrow_exception(error); };
    }
  }
  report(std::move(answer));
}

std::optional<std::vector<std::string>> Worker::displayEditsIn(const Scene& edited) const {
  const auto isDisplay = [&](const std::string& key) { return onlyAffectsDisplay(edited, key); };
  if (auto keys = changedKeys(told_->document, edited.document); std::ranges::all_of(keys, isDisplay)) {
    return keys;
  }
  for (const Document& outdated : outdated_) {
    if (auto keys = changedKeys(outdated, edited.document); !keys.empty() && std::ranges::all_of(keys, isDisplay)) {
      return keys;
    }
  }
  return std::nullopt;
}

void Worker::apply(const command::Edit& edit) {
  if (!simulation_ || needsRestart(*scene_, *edit.scene)) {
    apply(command::Load{edit.scene});
    return;
  }
  std::vector<std::string> keys = changedKeys(scene_->document, edit.scene->document);
  ScenePtr next = edit.scene;
  if (const auto shown = displayEditsIn(*edit.scene); shown && *shown != keys) {
    keys = *shown;
    next = displayedLike(scene_, edit.scene->document, keys);
  }
  try {
    const auto bytesOf = [this](const Scene& scene) {
      return scene.model->footprint(executor_->backend(), options_).executorBytes;
    };
    if (bytesOf(*next) > bytesOf(*scene_)) {
      requireMemory(*next, *executor_, options_, executor_->usedBytes());
    }
    adopt(next);
  } catch (const InputError&) {
    report(event::Rejected{edit.scene, told_, std::current_exception()});
    return;
  }
  logEdit(keys);
  told_ = edit.scene;
  outdated_.clear();
  report(event::Retuned{edit.scene, simulation_->columns()});
  tellOfRecall();
}

void Worker::logEdit(const std::vector<std::string>& keys) {
  Change steers{.at = now(), .document = scene_->document};
  Change shows = steers;
  for (const std::string& key : keys) {
    (onlyAffectsDisplay(*scene_, key) ? shows : steers).keys.push_back(key);
  }
  if (!steers.keys.empty()) {
    const bool branches = branch();
    const std::size_t last = log_->versionAfter(made_);
    steers.continues = !branches && last > 0 && draggedAt_ && Clock::now() - *draggedAt_ < kDragGap &&
                       std::ranges::find_first_of(steers.keys, (*log_)[last - 1].keys) != steers.keys.end();
    draggedAt_ = Clock::now();
    log_->steer(std::move(steers), scene_);
    ++made_;
    if (branches) {
      point(std::nullopt);  // The release of a logged stroke has gone with the rest.
    }
  }
  if (!shows.keys.empty()) {
    log_->display(std::move(shows));
  }
}

bool Worker::isRewound() const {
  return simulation_->step() < log_->end().step || made_ < log_->size();
}

bool Worker::branch() {
  if (!isRewound()) {
    return false;
  }
  log_->cut(now(), made_, scene_->document);
  history_->dropAfter(simulation_->step());
  sampled_ = simulation_->step();
  cues_.clear();
  report(event::Branched{now()});
  return true;
}

void Worker::apply(const command::Point& point) {
  if (!simulation_) {
    return;
  }
  if (point.touch) {
    branch();
  }
  if (!isRewound()) {
    this->point(point.touch);
  } else if (log_->touchAfter(log_->size())) {
    log_->steer({.at = log_->end()}, nullptr);  // To let go is no reason to branch.
  }
}

void Worker::point(const std::optional<Touch>& touch) {
  if (touch != touch_) {
    touch_ = touch;
    simulation_->touch(touch_);
    log_->steer({.at = now(), .touch = touch_}, nullptr);
    ++made_;
  }
}

bool Worker::follow() {
  try {
    for (; log_->stepOf(made_) <= simulation_->step(); ++made_) {
      if (const Change& change = (*log_)[made_]; change.document) {
        adopt(recall(made_ + 1));
      } else {
        touch_ = change.touch;
        simulation_->touch(touch_);
      }
    }
    for (; !cues_.empty() && cues_.front().at.step <= simulation_->step(); cues_.pop_front()) {
      adopt(displayedLike(scene_, *cues_.front().document, cues_.front().keys));
    }
    return true;
  } catch (const InputError&) {
    giveUp(std::current_exception());
    return false;
  }
}

void Worker::giveUp(const std::exception_ptr& error) {
  apply(command::Pause{});
  endSeek();
  tellOfRecall();
  report(event::Rejected{scene_, scene_, error});
}

ScenePtr Worker::recall(std::size_t made) const {
  const Document& logged = log_->documentAfter(made);
  std::vector<std::string> keys = changedKeys(logged, scene_->document);
  std::erase_if(keys, [this](const std::string& key) { return !onlyAffectsDisplay(*scene_, key); });
  ScenePtr scene = log_->sceneAfter(made);
  if (!scene) {
    scene = Scene::read(*scene_->solver, logged);
  }
  if (!keys.empty()) {
    scene = displayedLike(scene, scene_->document, keys);
  }
  requireSameRun(*scene_, *scene);
  return scene;
}

void Worker::adopt(ScenePtr scene) {
  simulation_->retune(scene->model);
  scene_ = std::move(scene);
  ++revision_;
  revisedAt_ = Clock::now();
  frames_.invalidate();
}

void Worker::tellOfRecall() {
  if (scene_ != told_) {
    outdated_.push_front(std::exchange(told_, scene_)->document);
    outdated_.resize(std::min(outdated_.size(), kMostOutdated));
    report(event::Recalled{scene_, simulation_->columns()});
  }
}

}  // namespace fluxarium
