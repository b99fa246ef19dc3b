#include "compute/run/item_edits.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/run/common_keys.h"
#include "compute/scene/input_error.h"

namespace fluxarium {
namespace {

bool isItem(const Document& document, std::string_view path) {
  const Entry* entry = entryAt(document.entries(), path);
  return entry != nullptr && entry->form == Entry::Form::Item;
}

bool isImplied(const Scene& scene, std::string_view path) {
  return std::ranges::any_of(scene.parameters, [&](const Parameter& p) { return p.isImplied && isBelow(p.key, path); });
}

const std::string& nameIn(const Value& value) {
  if (!std::holds_alternative<std::string>(value.data)) {
    throw InputError(fmt::format("A name must be text, not {}.", toToml(value)));
  }
  return value.text();
}

void remove(const Scene& scene, const std::string& item, Document& document) {
  document.removeItem(item);
  for (const Link& link : linksTo(scene, item)) {
    document.removeItem(itemOf(link.key));
  }
}

void rename(const Scene& scene, const std::string& item, const std::string& name, Document& document) {
  const std::string renamed = joinPath(parentOf(item), name);
  if (renamed == item) {
    return;
  }
  if (isImplied(scene, item)) {
    throw InputError(
        fmt::format("{} comes from the scene's input, which decides its name.", relativePath(item, parentOf(item))));
  }
  if (isImplied(scene, renamed)) {
    throw InputError(fmt::format("Another {} is named \"{}\".", parentOf(item), name));
  }
  document.renameItem(item, name);
  for (const Link& link : linksTo(scene, item)) {
    if (document.find(link.key) != nullptr) {
      document.set(link.key, Value{name});
    }
  }
}

/// Returns whether the edit is one of an item as a whole, or of their order.
bool applyToItems(const Scene& scene, const Edit& edit, const SectionDeclaration& section, Document& document) {
  const std::string item = itemOf(edit.key);
  const bool orders = edit.key == section.name && edit.value && std::holds_alternative<Value::List>(edit.value->data);
  const bool removes = edit.key == item && !edit.value;
  const bool renames = edit.key == joinPath(item, "name") && edit.value;
  if (!orders && !removes && !renames) {
    return false;
  }
  document.adoptItems(section.name);
  if (orders) {
    std::vector<std::string> names(edit.value->list().size());
    std::ranges::transform(edit.value->list(), names.begin(), nameIn);
    document.orderItems(section.name, names);
  } else if (removes) {
    remove(scene, item, document);
  } else if (isItem(document, item) || isImplied(scene, item)) {
    rename(scene, item, nameIn(*edit.value), document);
  } else {
    return false;
  }
  return true;
}

bool holdsOnlyItsName(const Document& document, const std::string& item) {
  return std::ranges::all_of(entriesBelow(document.entries(), item),
                             [&](const auto* entry) { return relativePath(entry->first, item) == "name"; });
}

}  // namespace

void applyEdits(const Scene& scene, const std::vector<Edit>& edits, Document& document) {
  const SceneSchema schema{*scene.solver};
  const auto repeatedSectionOf = [&](const Edit& edit) {
    const auto section = std::ranges::find(schema.sections(), firstPartOf(edit.key), &SectionDeclaration::name);
    return section != schema.sections().end() && section->repeated ? &*section : nullptr;
  };
  for (const Edit& edit : edits) {
    if (const auto* section = repeatedSectionOf(edit);
        section != nullptr && applyToItems(scene, edit, *section, document)) {
      continue;
    }
    if (edit.value) {
      document.set(edit.key, *edit.value);
    } else {
      document.erase(edit.key);
    }
  }
  for (const SectionDeclaration& section : schema.sections()) {
    if (section.repeated) {
      document.adoptItems(section.name);
    }
  }
  for (const Edit& edit : edits) {
    const auto* section = edit.value ? nullptr : repeatedSectionOf(edit);
    if (section != nullptr && section->extensible && holdsOnlyItsName(document, itemOf(edit.key))) {
      document.removeItem(itemOf(edit.key));
    }
  }
}

bool hasItem(const Scene& scene, std::string_view path) {
  return isItem(scene.document, path) || (!parentOf(path).empty() && isImplied(scene, path));
}

std::string itemOf(std::string_view key) {
  const std::string_view section = firstPartOf(key);
  return joinPath(section, firstPartOf(relativePath(key, section)));
}

bool isOfLostItem(std::string_view key, const Document& before, const Document& after) {
  return isItem(before, itemOf(key)) && !isItem(after, itemOf(key));
}

std::vector<Link> linksTo(const Scene& scene, std::string_view path) {
  const auto* model = dynamic_cast<const Linking*>(scene.model.get());
  std::vector<Link> links = model != nullptr ? model->links() : std::vector<Link>{};
  std::erase_if(links, [&](const Link& link) { return link.target != path; });
  return links;
}

}  // namespace fluxarium
