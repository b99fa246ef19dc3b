#include <fmt/core.h>

#include <algorithm>

#include "compute/run/scene_changes.h"
#include "compute/saved/saved_run.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"

namespace fluxarium {
namespace {

Document assigned(Document document, const std::vector<std::string>& assignments) {
  for (const std::string& assignment : assignments) {
    document.assign(assignment);
  }
  return document;
}

/// Whether `change`, made on `before`, sets or erases `key`, or what holds it, or a part of it.
bool overrules(const Change& change, const Document& before, const std::string& key) {
  for (std::string_view item = parentOf(key); !item.empty(); item = parentOf(item)) {
    const Entry* entry = entryAt(before.entries(), item);
    if (entry != nullptr && entry->form == Entry::Form::Item && !change.document->entries().contains(item)) {
      return true;
    }
  }
  return std::ranges::any_of(change.keys, [&](const std::string& changed) {
    const bool ordersItems = parentOf(changed).empty() && change.document->find(changed) == nullptr;
    return changed == key || isBelow(changed, key) || (isBelow(key, changed) && !ordersItems);
  });
}

}  // namespace

ScenePtr withLiveAssignments(const Checkpoint& checkpoint, const std::vector<std::string>& assignments) {
  const Scene& running = *checkpoint.scene;
  ScenePtr edited = readScene(assigned(running.document, assignments));
  if (!needsRestart(running, *edited)) {
    return edited;
  }
  const auto restarts = [&](const std::string& assignment) {
    try {
      return needsRestart(running, *readScene(assigned(running.document, {assignment})));
    } catch (const InputError&) {
      return false;  // It makes sense only with the others.
    }
  };
  const auto culprit = std::ranges::find_if(assignments, restarts);
  throw InputError(fmt::format(
      "--set {}: this takes effect only when a run starts, and the saved run is at step {}; add --replay to run it "
      "again from the start with that",
      culprit != assignments.end() ? *culprit : assignments.back(), checkpoint.at.step));
}

Course withAssignments(Course course, const std::vector<std::string>& assignments) {
  if (assignments.empty()) {
    return course;
  }
  Document before = course.start->document;
  course.start = readScene(assigned(before, assignments));
  std::vector<std::string> keys = changedKeys(before, course.start->document);
  for (Change& change : course.changes) {
    if (!change.document) {
      continue;
    }
    std::erase_if(keys, [&](const std::string& key) { return overrules(change, before, key); });
    before = *change.document;
    change.document = withKeysOf(before, course.start->document, keys);
    try {
      if (needsRestart(*course.start, *readScene(*change.document))) {
        throw InputError("it would start the run again");
      }
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("the change logged at step {} does not go with this --set: {}", change.at.step, error.what()));
    }
  }
  return course;
}

}  // namespace fluxarium
