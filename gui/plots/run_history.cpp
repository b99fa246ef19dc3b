#include "gui/plots/run_history.h"

#include <QStringList>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "compute/run/scene_changes.h"
#include "compute/scene/units.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr qsizetype kMostNamed = 2;

QString valueText(const Value& value, const Parameter& parameter) {
  if (const auto* flag = std::get_if<bool>(&value.data)) {
    return *flag ? "on" : "off";
  }
  if (const auto* number = std::get_if<double>(&value.data)) {
    return toQt(withSuperscripts(formatQuantityIn(*number, parameter.unit, parameter.shownUnit)));
  }
  if (const auto* text = std::get_if<std::string>(&value.data)) {
    return toQt(*text);
  }
  QStringList parts;
  for (const Value& each : value.list()) {
    parts << valueText(each, parameter);
  }
  return parts.size() > 3 ? "as it was" : "(" + parts.join(", ") + ")";
}

bool isFollowing(const Parameter& parameter) {
  return !parameter.follows.empty() && !parameter.isOverridden;
}

QString settingText(const Parameter& parameter) {
  const QString what = (toQt(parameter.item) + ' ' + toQt(parameter.declaration->label).toLower()).trimmed();
  return isFollowing(parameter) ? what + ": " + toQt(parameter.follows)
                                : what + ' ' + valueText(parameter.value, parameter);
}

/// The items of `some` that `others` lacks. A probe changes no result.
QStringList itemsOnlyIn(const std::vector<Parameter>& some, const std::vector<Parameter>& others) {
  std::set<std::pair<std::string_view, std::string_view>> known;
  for (const Parameter& parameter : others) {
    known.emplace(parameter.section, parameter.item);
  }
  QStringList items;
  for (const Parameter& parameter : some) {
    if (parameter.section != "probe" && !parameter.item.empty() &&
        known.emplace(parameter.section, parameter.item).second) {
      items << toQt(parameter.item);
    }
  }
  return items;
}

/// Whether `run` holds nothing that `longer` does not. Runs are reproducible, so the last row speaks for the others.
bool isPartOf(const EarlierRun& run, const EarlierRun& longer) {
  const SampleStore& a = *run.samples;
  const SampleStore& b = *longer.samples;
  const std::size_t row = a.rows().end - 1;
  if (longer.from > run.from || a.columns() != b.columns() || row < b.rows().begin || row >= b.rows().end ||
      a.x(row) != b.x(row)) {
    return false;
  }
  for (std::size_t track = 0; track < a.columns().size(); ++track) {
    if (a.rowsOf(track).end == row + 1 && a.rowsOf(track).size() > 0 &&
        (row < b.rowsOf(track).begin || a.track(track)[row] != b.track(track)[row])) {
      return false;
    }
  }
  return describeDifference(run.parameters, longer.parameters).isEmpty();
}

}  // namespace

std::vector<Parameter> steeringOf(const Scene& scene) {
  std::vector<Parameter> steering;
  std::ranges::copy_if(scene.parameters, std::back_inserter(steering),
                       [&](const Parameter& parameter) { return !onlyAffectsDisplay(scene, parameter.key); });
  return steering;
}

QString describeDifference(const std::vector<Parameter>& then, const std::vector<Parameter>& now) {
  QStringList parts;
  for (const QString& item : itemsOnlyIn(now, then)) {
    parts << "without " + item;
  }
  for (const QString& item : itemsOnlyIn(then, now)) {
    parts << "with " + item;
  }
  std::map<std::string_view, const Parameter*> byKey;
  for (const Parameter& parameter : now) {
    byKey.emplace(parameter.key, &parameter);
  }
  for (const Parameter& old : then) {
    const auto found = byKey.find(old.key);
    if (found != byKey.end() &&
        (isFollowing(old) != isFollowing(*found->second) || (!isFollowing(old) && old.value != found->second->value))) {
      parts << settingText(old);
    }
  }
  return parts.mid(0, kMostNamed).join(", ") + (parts.size() > kMostNamed ? ", …" : "");
}

void RunHistory::clear() {
  *this = {};
}

void RunHistory::restart(const ScenePtr& scene, const std::vector<Column>& columns) {
  setAside(Range{}.min);
  present_ = std::make_shared<SampleStore>();
  sampled_.reset();
  // With the run gone that they parted from, branches are shown from their start.
  for (EarlierRun& run : earlier_) {
    run.from = Range{}.min;
  }
  retune(scene, columns);
}

void RunHistory::retune(const ScenePtr& scene, const std::vector<Column>& columns) {
  inForce_ = scene;
  named_ = false;
  present_->setColumns(columns);
}

void RunHistory::append(const Samples& samples) {
  if (!samples.times.empty()) {
    sampled_ = inForce_;
    present_->append(samples);
    present_->limit(kMostBytes);
  }
}

void RunHistory::branch(double time) {
  if (present_->lastX() > time) {
    setAside(time);
    present_->truncate(time);
    for (EarlierRun& run : earlier_) {
      run.from = std::min(run.from, time);
    }
  }
}

void RunHistory::setAside(double from) {
  if (present_->rows().size() < 2 || !sampled_) {
    return;
  }
  EarlierRun run{std::make_shared<const SampleStore>(*present_), from, steeringOf(*sampled_)};
  if (std::ranges::any_of(earlier_, [&](const EarlierRun& other) { return isPartOf(run, other); })) {
    return;
  }
  std::erase_if(earlier_, [&](const EarlierRun& other) { return isPartOf(other, run); });
  const auto bytes = [&] {
    std::size_t sum = run.samples->bytes();
    std::ranges::for_each(earlier_, [&](const EarlierRun& other) { sum += other.samples->bytes(); });
    return sum;
  };
  // The shortest goes, so that a few edits in quick succession cannot push out a run that was seen through.
  while (!earlier_.empty() && (earlier_.size() == kMostEarlier || bytes() > kMostBytes)) {
    earlier_.erase(
        std::ranges::min_element(earlier_, {}, [](const EarlierRun& other) { return other.samples->lastX(); }));
  }
  while (std::ranges::count(earlier_, run.pattern, &EarlierRun::pattern) > 0) {
    ++run.pattern;
  }
  run.number = ++count_;
  earlier_.push_back(std::move(run));
  named_ = false;
}

void RunHistory::forget(int number) {
  std::erase_if(earlier_, [number](const EarlierRun& run) { return run.number == number; });
}

void RunHistory::updateNames() {
  if (std::exchange(named_, true) || earlier_.empty()) {
    return;
  }
  const std::vector<Parameter> now = steeringOf(*inForce_);
  QStringList taken;
  for (EarlierRun& run : earlier_) {
    run.name = describeDifference(run.parameters, now);
    if (run.name.isEmpty()) {
      run.name = QString{run.from > Range{}.min ? "branch %1" : "run %1"}.arg(run.number);
    } else if (taken.contains(run.name)) {
      run.name += QStringLiteral(" (%1)").arg(run.number);
    }
    taken << run.name;
  }
}

}  // namespace fluxarium::gui
