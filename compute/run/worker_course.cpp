#include <algorithm>
#include <utility>

#include "compute/run/scene_changes.h"
#include "compute/run/start.h"
#include "compute/run/worker.h"

namespace fluxarium {
namespace {

/// The longest that a hand rests in the midst of a drag.
constexpr Seconds kDragGap{1};
constexpr std::size_t kMostOutdated = 64;

/// `document` with `keys` as `source` has them. Null if a run of `running` cannot go on so.
ScenePtr displayedLike(const Scene& running, const Document& document, const Document& source,
                       const std::vector<std::string>& keys) {
  try {
    ScenePtr displayed = Scene::read(*running.solver, withKeysOf(document, source, keys));
    return areOfOneRun(running, *displayed) ? displayed : nullptr;
  } catch (const InputError&) {
    return nullptr;
  }
}

}  // namespace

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
  const auto shown = simulation_ ? displayEditsIn(*edit.scene) : std::nullopt;
  if (!simulation_ || (shown ? !areOfOneRun(*scene_, *edit.scene) : needsRestart(*scene_, *edit.scene))) {
    apply(command::Load{edit.scene});
    return;
  }
  std::vector<std::string> keys = changedKeys(scene_->document, edit.scene->document);
  ScenePtr next = edit.scene;
  if (shown && *shown != keys) {
    keys = *shown;
    next = presentWith(edit.scene->document, keys);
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
  // A snapshot of this very step may hold a change that could not be made again.
  history_->dropAfter(std::min(simulation_->step(), log_->stepOf(made_) - 1));
  log_->cut(now(), made_, scene_->document);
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
      adopt(presentWith(*cues_.front().document, cues_.front().keys));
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

ScenePtr Worker::presentWith(const Document& source, const std::vector<std::string>& keys) const {
  ScenePtr scene = displayedLike(*scene_, scene_->document, source, keys);
  return scene ? scene : scene_;
}

ScenePtr Worker::recall(std::size_t made) const {
  const Document& logged = log_->documentAfter(made);
  std::vector<std::string> keys = changedKeys(logged, scene_->document);
  std::erase_if(keys, [this](const std::string& key) { return !onlyAffectsDisplay(*scene_, key); });
  ScenePtr scene = keys.empty() ? nullptr : displayedLike(*scene_, logged, scene_->document, keys);
  if (!scene) {
    scene = log_->sceneAfter(made);
  }
  if (!scene) {
    scene = Scene::read(*scene_->solver, logged);
  }
  requireSameRun(*scene_, *scene);
  return scene;
}

void Worker::adopt(ScenePtr scene) {
  const Clock::time_point begin = Clock::now();
  simulation_->retune(scene->model);
  scene_ = std::move(scene);
  ++revision_;
  revisedAt_ = Clock::now();
  history_->spend(revisedAt_ - begin);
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
