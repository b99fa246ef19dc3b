#include "compute/run/scene.h"

#include <algorithm>

#include "compute/run/common_keys.h"
#include "compute/run/item_edits.h"
#include "compute/run/regridding.h"
#include "compute/run/simulation.h"
#include "compute/scene/check.h"
#include "compute/scene/entry.h"
#include "compute/scene/relocate.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

/// The keys of `document` whose unit depends on one of the `changed` keys, and which are not among those.
std::vector<std::string> keysResetBy(const std::vector<std::string>& changed, const Solver& solver,
                                     const Document& document) {
  const SceneSchema schema{solver};
  std::vector<std::string> outdated;
  for (const SectionDeclaration& section : schema.sections()) {
    for (const Declaration* declaration : section.keys) {
      for (const std::string& key : changed) {
        if (declaration->resets.empty() || !key.starts_with(section.name) ||
            !key.ends_with('.' + std::string{declaration->key})) {
          continue;
        }
        for (const std::string_view reset : choicesOf({.choices = declaration->resets})) {
          outdated.push_back(key.substr(0, key.size() - declaration->key.size()) + std::string{reset});
        }
      }
    }
  }
  std::erase_if(outdated, [&](const std::string& key) {
    return document.find(key) == nullptr || std::ranges::count(changed, key) > 0;
  });
  return outdated;
}

std::vector<std::string> editedKeys(const Document& document) {
  std::vector<std::string> keys;
  for (const auto& [key, entry] : document.entries()) {
    if (document.isEdited(key)) {
      keys.push_back(key);
    }
  }
  return keys;
}

void adoptItems(const Solver& solver, Document& document) {
  const SceneSchema schema{solver};
  for (const SectionDeclaration& section : schema.sections()) {
    if (section.extensible) {
      document.adoptItems(section.name);
    }
  }
}

/// A number that an edit gave, in the parameter's shown unit, if that can be written so as to read back the same.
std::optional<Value> inShownUnit(const Parameter& parameter, const Document& document) {
  const Value* given = document.find(parameter.key);
  if (parameter.shownUnit.empty() || !document.isEdited(parameter.key) || given == nullptr ||
      !std::holds_alternative<double>(given->data)) {
    return std::nullopt;
  }
  for (const int digits : {12, 17}) {
    const std::string text = formatQuantityIn(given->number(), parameter.unit, parameter.shownUnit, digits);
    if (parseQuantity(text, parameter.unit) == given->number()) {
      return Value{text};
    }
  }
  return std::nullopt;
}

/// What must move with the last edit of the scene's detail, if there is one.
std::vector<Edit> regriddingFor(const Scene& scene, const std::vector<Edit>& edits) {
  const auto* model = dynamic_cast<const Regridding*>(scene.model.get());
  const Parameter* detail = scene.find(scene.detail.key);
  const auto last =
      std::find_if(edits.rbegin(), edits.rend(), [&](const Edit& e) { return e.key == scene.detail.key; });
  const std::optional<Value> length = last == edits.rend() ? std::nullopt : last->value;
  if (model == nullptr || detail == nullptr || !length) {
    return {};
  }
  try {
    return model->editsForDetail(scene, checkedValue(*length, *detail->declaration, detail->unit).number());
  } catch (const InputError&) {
    return {};  // Reading the scene refuses it, with the key's name.
  }
}

/// The scene's document with `edits` made, and the keys that they reset cleared.
Document documentWith(const Scene& scene, const std::vector<Edit>& edits) {
  std::vector<std::string> changed;
  for (const Edit& edit : edits) {
    if (const Parameter* old = scene.find(edit.key); old == nullptr || edit.value != old->value) {
      changed.push_back(edit.key);
    }
  }
  Document edited = scene.document;
  for (const std::string& key : keysResetBy(changed, *scene.solver, edited)) {
    edited.erase(key);
  }
  std::vector<Edit> all = regriddingFor(scene, edits);
  all.insert(all.end(), edits.begin(), edits.end());
  applyEdits(scene, all, edited);
  return edited;
}

std::vector<FileStamp> stampsOf(const std::vector<Parameter>& parameters) {
  std::vector<FileStamp> stamps;
  for (const Parameter& parameter : parameters) {
    // A folder's stamp changes with whatever is put in it, such as the frames that a run is waiting for.
    if (std::error_code ignored; std::filesystem::is_regular_file(parameter.file, ignored)) {
      stamps.push_back(stampOf(parameter.file));
    }
  }
  return stamps;
}

std::shared_ptr<Scene> readAsItIs(const Solver& solver, Document document) {
  auto scene = std::make_shared<Scene>(Scene{.solver = &solver, .document = std::move(document)});
  Reader reader{scene->document};
  reader.rejectUnknownKeys(SceneSchema{solver}.sections());
  const Reading reading = solver.read(reader);
  readCommonKeys(reader, reading, *scene);
  reader.rejectUnreadKeys();

  scene->model = reading.model;
  scene->files = stampsOf(reader.parameters());
  scene->files.insert(scene->files.end(), reader.files().begin(), reader.files().end());
  scene->detail = reading.detail;
  scene->parameters = reader.parameters();
  scene->warnings = reader.warnings();
  return scene;
}

bool isBelowAny(const std::string& key, const std::vector<Edit>& edits) {
  return std::ranges::any_of(edits, [&](const Edit& edit) { return edit.value && isBelow(key, edit.key); });
}

}  // namespace

ScenePtr Scene::read(const Solver& solver, Document document) {
  adoptItems(solver, document);
  try {
    return readAsItIs(solver, document);
  } catch (const InputError&) {
    // `--set source.s.hard=true` must not trip over the file's "1 A".
    const std::vector<std::string> outdated = keysResetBy(editedKeys(document), solver, document);
    if (outdated.empty()) {
      throw;
    }
    std::vector<std::string> warnings;
    for (const std::string& key : outdated) {
      warnings.push_back(document.describe(key, "back at its default, since an edit has changed its unit"));
      document.erase(key);
    }
    const std::shared_ptr<Scene> scene = readAsItIs(solver, std::move(document));
    scene->warnings.insert(scene->warnings.end(), warnings.begin(), warnings.end());
    return scene;
  }
}

ScenePtr Scene::with(const std::vector<Edit>& edits) const {
  const Document edited = documentWith(*this, edits);
  Document revived = edited;
  std::vector<Edit> stillDisplaced;
  std::vector<Edit> waiting = displaced;
  std::erase_if(waiting, [&](const Edit& old) { return isOfLostItem(old.key, document, edited); });
  for (const Edit& old : waiting) {
    if (isBelowAny(old.key, edits) && edited.find(old.key) == nullptr) {
      revived.set(old.key, *old.value);
    } else {
      stillDisplaced.push_back(old);
    }
  }
  std::shared_ptr<Scene> result;
  try {
    result = readAsItIs(*solver, revived);
    result->displaced = stillDisplaced;
  } catch (const InputError&) {
    if (stillDisplaced.size() == waiting.size()) {
      throw;  // Nothing was revived, so the fault is the edits' own.
    }
    result = readAsItIs(*solver, edited);
    result->displaced = waiting;
  }
  for (const Parameter& parameter : parameters) {
    const Value* given = document.find(parameter.key);
    if (given != nullptr && isBelowAny(parameter.key, edits) && result->document.find(parameter.key) == nullptr) {
      result->displaced.push_back({parameter.key, *given});
    }
  }
  return result;
}

const Parameter* Scene::find(std::string_view key) const {
  const auto found = std::ranges::find(parameters, key, &Parameter::key);
  return found == parameters.end() ? nullptr : &*found;
}

std::string Scene::text(const std::filesystem::path& folder) const {
  // TOML cannot hold `boundary = "pml"` beside `boundary.x = "metal"`, so such a parent gives way to all its children.
  Document saved = folder.empty() ? document : relocated(document, parameters, folder);
  for (const Parameter& given : parameters) {
    if (std::optional<Value> shown = inShownUnit(given, document)) {
      saved.set(given.key, std::move(*shown));
    }
    const std::string_view parent = parentOf(given.key);
    if (parent.empty() || saved.find(given.key) == nullptr || saved.find(parent) == nullptr) {
      continue;
    }
    saved.erase(parent);
    for (const Parameter& sibling : parameters) {
      if (isBelow(sibling.key, parent) && saved.find(sibling.key) == nullptr) {
        saved.set(sibling.key, sibling.value);
      }
    }
  }
  return saved.text();
}

std::vector<const Parameter*> changedParameters(const Scene& before, const Scene& after) {
  std::vector<const Parameter*> changed;
  for (std::size_t index = 0; index < after.parameters.size(); ++index) {
    const Parameter& parameter = after.parameters[index];
    const bool inPlace = index < before.parameters.size() && before.parameters[index].key == parameter.key;
    const Parameter* old = inPlace ? &before.parameters[index] : before.find(parameter.key);
    if (old == nullptr || old->value != parameter.value || old->isOverridden != parameter.isOverridden) {
      changed.push_back(&parameter);
    }
  }
  return changed;
}

bool needsRestart(const Scene& before, const Scene& after) {
  if (before.solver != after.solver || before.files != after.files) {
    return true;
  }
  const SceneSchema schema{*before.solver};
  const auto comesAndGoes = [&](const Parameter& parameter) {
    const auto section = std::ranges::find(schema.sections(), parameter.section, &SectionDeclaration::name);
    return section != schema.sections().end() && (section->extensible || section->live);
  };
  // Other items are known to a run by their place in the file.
  const auto fixedItemsOf = [&](const Scene& scene) {
    std::vector<std::string> items;
    for (const Parameter& parameter : scene.parameters) {
      const std::string item = joinPath(parameter.section, parameter.item);
      if (!parameter.item.empty() && !comesAndGoes(parameter) && (items.empty() || items.back() != item)) {
        items.push_back(item);
      }
    }
    return items;
  };
  // Asked both ways, since an erased key may leave no parameter behind.
  const auto restartsFor = [&](const Scene& from, const Scene& to) {
    return std::ranges::any_of(changedParameters(from, to), [&](const Parameter* parameter) {
      return parameter->declaration->takesEffect == TakesEffect::AfterRestart &&
             (!comesAndGoes(*parameter) || hasItem(from, joinPath(parameter->section, parameter->item)));
    });
  };
  return fixedItemsOf(before) != fixedItemsOf(after) || restartsFor(before, after) || restartsFor(after, before) ||
         !before.model->canBecome(*after.model);
}

}  // namespace fluxarium
