#include "compute/run/scene_changes.h"

#include <algorithm>
#include <array>

#include "compute/run/common_keys.h"

namespace fluxarium {
namespace {

/// The items of a list that `other` has too, in order.
std::vector<std::string> sharedItems(const Document& document, const Document& other, const std::string& list) {
  std::vector<std::string> names = itemNames(document.entries(), list);
  std::erase_if(names, [&](const std::string& name) { return !other.entries().contains(joinPath(list, name)); });
  return names;
}

/// The [[list]] table that holds `key`; empty if there is none.
std::string_view itemOf(const Document& document, std::string_view key) {
  for (key = parentOf(key); !key.empty(); key = parentOf(key)) {
    if (const Entry* entry = entryAt(document.entries(), key); entry != nullptr && entry->form == Entry::Form::Item) {
      break;
    }
  }
  return key;
}

Scene withoutLiveItems(Scene scene) {
  const SceneSchema schema{*scene.solver};
  std::erase_if(scene.parameters, [&](const Parameter& parameter) {
    const auto section = std::ranges::find(schema.sections(), parameter.section, &SectionDeclaration::name);
    return section != schema.sections().end() && (section->extensible || section->live);
  });
  return scene;
}

}  // namespace

bool onlyAffectsDisplay(const Scene& scene, std::string_view key) {
  constexpr std::array<std::string_view, 6> kDisplay{"view", "slice", "picture", "viewpoint", "title", "description"};
  return std::ranges::count(kDisplay, firstPartOf(key)) > 0 || key == "run.speed" ||
         (key == "run.until" && !scene.model->endTime());
}

std::vector<std::string> changedKeys(const Document& before, const Document& after) {
  std::vector<std::string> keys;
  for (const auto& [key, entry] : before.entries()) {
    if (entry.form == Entry::Form::Leaf && after.find(key) == nullptr) {
      keys.push_back(key);
    }
  }
  for (const auto& [key, entry] : after.entries()) {
    const Value* old = before.find(key);
    const bool isSet = entry.form == Entry::Form::Leaf && (old == nullptr || *old != entry.value);
    if (isSet ||
        (entry.form == Entry::Form::TableList && sharedItems(before, after, key) != sharedItems(after, before, key))) {
      keys.push_back(key);
    }
  }
  return keys;
}

bool areOfOneRun(const Scene& one, const Scene& other) {
  return !needsRestart(one, other) || !needsRestart(withoutLiveItems(one), withoutLiveItems(other));
}

void requireSameRun(const Scene& running, const Scene& logged) {
  if (!areOfOneRun(running, logged)) {
    throw InputError(running.files != logged.files
                         ? "a logged change cannot be made again, since a file that the scene reads has changed"
                         : "a logged change cannot be made while the scene runs");
  }
}

Document withKeysOf(Document document, const Document& source, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (const std::string_view item = itemOf(document, key); !item.empty() && !source.entries().contains(item)) {
      document.removeItem(item);
    } else if (source.find(key) == nullptr && document.find(key) != nullptr) {
      document.erase(key);
    }
  }
  for (const auto* entry : entriesBelow(source.entries(), "")) {
    const std::string& key = entry->first;
    if (entry->second.form == Entry::Form::Leaf && std::ranges::count(keys, key) > 0) {
      document.set(key, entry->second.value);
      if (const std::string_view item = itemOf(source, key); !item.empty()) {
        document.adoptItems(parentOf(item));
      }
    }
  }
  return document;
}

}  // namespace fluxarium
