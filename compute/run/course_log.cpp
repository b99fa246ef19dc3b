#include "compute/run/course_log.h"

#include <algorithm>
#include <cmath>

#include "compute/run/scene_changes.h"

namespace fluxarium {
namespace {

void addNew(std::vector<std::string>& keys, const std::vector<std::string>& more) {
  for (const std::string& key : more) {
    if (std::ranges::count(keys, key) == 0) {
      keys.push_back(key);
    }
  }
}

}  // namespace

bool CourseLog::Logged::operator<(const Logged& other) const {
  return std::pair{change.at.step, serial} < std::pair{other.change.at.step, other.serial};
}

Course CourseLog::course() const {
  const std::scoped_lock lock{mutex_};
  Course course{.start = start_, .end = end_};
  course.changes.reserve(steering_.size() + display_.size());
  auto shown = display_.begin();
  for (auto steered = steering_.begin(); steered != steering_.end() || shown != display_.end();) {
    const bool steers = shown == display_.end() || (steered != steering_.end() && *steered < *shown);
    course.changes.push_back((steers ? steered++ : shown++)->change);
  }
  return course;
}

std::vector<Landmarks::Mark> CourseLog::marks() const {
  const std::scoped_lock lock{mutex_};
  return marks_;
}

void CourseLog::requireOrder(const Course& course, Instant at, std::size_t made) {
  bool isInOrder = made <= course.changes.size() && at.step >= 0 && at.step <= course.end.step;
  std::int64_t last = 0;
  for (std::size_t index = 0; index < course.changes.size() && isInOrder; ++index) {
    const std::int64_t step = course.changes[index].at.step;
    isInOrder = step >= last && step <= course.end.step && (index < made ? step <= at.step : step >= at.step);
    last = step;
  }
  if (!isInOrder) {
    throw InputError("the run's log of changes is out of order");
  }
}

std::size_t CourseLog::assign(const Course& course, std::size_t made) {
  const std::scoped_lock lock{mutex_};
  start_ = course.start;
  end_ = course.end;
  steering_.clear();
  display_.clear();
  marks_.clear();
  known_.clear();
  std::size_t steered = 0;
  for (std::size_t index = 0; index < course.changes.size(); ++index) {
    Change steers = course.changes[index];
    Change shows{.at = steers.at, .document = steers.document};
    const auto isDisplay = [this](const std::string& key) { return onlyAffectsDisplay(*start_, key); };
    std::ranges::copy_if(steers.keys, std::back_inserter(shows.keys), isDisplay);
    std::erase_if(steers.keys, isDisplay);
    if (!steers.document || !steers.keys.empty() || shows.keys.empty()) {
      steering_.push_back({std::move(steers), ++serial_});
      mark(steering_.size() - 1);
      steered += index < made ? 1 : 0;
    }
    if (shows.document && !shows.keys.empty()) {
      display_.push_back({std::move(shows), ++serial_});
    }
  }
  return steered;
}

std::size_t CourseLog::madeInCourse(std::size_t made, std::int64_t step) const {
  return made + std::ranges::count_if(display_, [&](const Logged& shown) {
           return shown.change.at.step <= step && (made == size() || shown < steering_[made]);
         });
}

std::int64_t CourseLog::stepOf(std::size_t index) const {
  return index < size() ? steering_[index].change.at.step : Goal{}.steps;
}

std::size_t CourseLog::versionAfter(std::size_t made) const {
  while (made > 0 && !steering_[made - 1].change.document) {
    --made;
  }
  return made;
}

const Document& CourseLog::documentAfter(std::size_t made) const {
  const std::size_t version = versionAfter(made);
  return version == 0 ? start_->document : *steering_[version - 1].change.document;
}

ScenePtr CourseLog::sceneAfter(std::size_t made) const {
  const std::size_t version = versionAfter(made);
  return version == 0 ? start_ : steering_[version - 1].scene;
}

std::optional<Touch> CourseLog::touchAfter(std::size_t made) const {
  while (made > 0 && steering_[made - 1].change.document) {
    --made;
  }
  return made == 0 ? std::nullopt : steering_[made - 1].change.touch;
}

std::deque<Change> CourseLog::displayFrom(std::int64_t step) const {
  std::deque<Change> changes;
  for (const Logged& shown : display_) {
    if (shown.change.at.step >= step) {
      changes.push_back(shown.change);
    }
  }
  return changes;
}

std::optional<std::int64_t> CourseLog::stepAt(double time, bool even) const {
  if (time >= end_.time) {
    return end_.step;
  }
  if (!(time > 0)) {
    return 0;
  }
  if (even) {
    constexpr double kRoundingSteps = 1e-6;
    return static_cast<std::int64_t>(time / end_.time * static_cast<double>(end_.step) + kRoundingSteps);
  }
  const auto after = std::ranges::upper_bound(known_, time, {}, &Instant::time);
  if (after != known_.begin() && after != known_.end() && std::prev(after)->step + 1 == after->step) {
    return after->step - 1;
  }
  return std::nullopt;
}

void CourseLog::steer(Change change, const ScenePtr& scene) {
  const std::scoped_lock lock{mutex_};
  steering_.push_back({std::move(change), ++serial_, scene && !scene->files.empty() ? scene : nullptr});
  mark(steering_.size() - 1);
}

void CourseLog::display(Change change) {
  const std::scoped_lock lock{mutex_};
  Logged logged{std::move(change), ++serial_};
  const auto next = std::upper_bound(display_.begin(), display_.end(), logged);
  if (next != display_.begin() && std::prev(next)->change.at.step == logged.change.at.step) {
    addNew(logged.change.keys, std::prev(next)->change.keys);
    *std::prev(next) = std::move(logged);
  } else {
    display_.insert(next, std::move(logged));
  }
}

/// A stroke of the pointer lasts until its release, whatever is edited meanwhile.
void CourseLog::mark(std::size_t index) {
  const Change& change = steering_[index].change;
  const bool isEdit = change.document.has_value();
  const auto last = std::find_if(marks_.rbegin(), marks_.rend(),
                                 [&](const Landmarks::Mark& mark) { return mark.keys.empty() != isEdit; });
  if (last != marks_.rend() && (isEdit ? change.continues : touchAfter(index).has_value())) {
    last->to = change.at;
    addNew(last->keys, change.keys);
  } else if (!isEdit || !change.keys.empty()) {
    marks_.push_back({change.at, change.at, change.keys});
  }
}

void CourseLog::pass(Instant from, Instant to) {
  if (to.step == from.step + 1) {
    for (const Instant& instant : {from, to}) {
      const auto place = std::ranges::lower_bound(known_, instant.step, {}, &Instant::step);
      if (place == known_.end() || place->step != instant.step) {
        known_.insert(place, instant);
      }
    }
  }
  if (to.step >= end_.step) {
    const std::scoped_lock lock{mutex_};
    end_ = to;
  }
}

void CourseLog::cut(Instant at, std::size_t made, const Document& present) {
  Change shown{.at = at, .document = present};
  {
    const std::scoped_lock lock{mutex_};
    end_ = at;
    steering_.resize(made);
    for (; !display_.empty() && display_.back().change.at.step > at.step; display_.pop_back()) {
      addNew(shown.keys, display_.back().change.keys);
    }
    std::erase_if(known_, [&](const Instant& instant) { return instant.step > at.step; });
    marks_.clear();
    for (std::size_t index = 0; index < made; ++index) {
      mark(index);
    }
  }
  if (!shown.keys.empty()) {
    display(std::move(shown));
  }
}

}  // namespace fluxarium
