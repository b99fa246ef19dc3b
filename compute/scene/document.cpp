#include "compute/scene/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/scene/input_error.h"
#include "compute/scene/input_file.h"
#include "compute/scene/strings.h"
#include "compute/scene/toml_reader.h"
#include "compute/scene/toml_writer.h"

namespace fluxarium {
namespace {

constexpr FileRole kSceneFile{.noun = "scene", .form = "TOML text in UTF-8", .megabytes = 16};

void eraseBelow(Entries& entries, std::string_view key) {
  std::erase_if(entries, [&](const auto& entry) { return isBelow(entry.first, key); });
}

/// The two sides of "KEY=VALUE".
std::pair<std::string_view, std::string_view> splitAssignment(std::string_view text, std::string_view origin) {
  const std::size_t equals = text.find('=');
  const std::string_view key = trimmed(text.substr(0, equals));
  if (equals == std::string_view::npos || key.empty()) {
    throw InputError(fmt::format("{}: expected KEY=VALUE, such as domain.cell=5mm", origin));
  }
  if (key.starts_with('.') || key.ends_with('.') || key.find("..") != std::string_view::npos) {
    throw InputError(fmt::format("{}: the key has a stray dot", origin));
  }
  const std::string_view value = trimmed(text.substr(equals + 1));
  if (value.empty()) {
    throw InputError(fmt::format("{}: the value is missing", origin));
  }
  return {key, value};
}

}  // namespace

Document Document::parse(std::string text, std::string name) {
  Document document;
  document.source_ = std::make_shared<const TomlSource>(readToml(std::move(text), name));
  document.entries_ = {document.source_, &document.source_->entries};
  document.name_ = std::move(name);
  return document;
}

Document Document::load(const std::filesystem::path& path) {
  Document document = parse(readText(path, kSceneFile), path.string());
  document.folder_ = std::filesystem::absolute(path).parent_path();
  return document;
}

const Entries& Document::entries() const {
  static const Entries kNone;
  return entries_ ? *entries_ : kNone;
}

std::string_view Document::original() const {
  return source_ ? std::string_view{source_->text} : std::string_view{};
}

const Value* Document::find(std::string_view key) const {
  const Entry* entry = entryAt(entries(), key);
  return entry != nullptr && entry->form == Entry::Form::Leaf ? &entry->value : nullptr;
}

Entries& Document::detach() {
  const auto copy = std::make_shared<Entries>(entries());
  entries_ = copy;
  return *copy;
}

void Document::set(const std::string& key, Value value, std::string origin) {
  Entries& all = detach();
  std::int64_t order = 0;
  if (const Entry* old = entryAt(all, key)) {
    order = old->order;
  } else {
    for (const auto& entry : all) {
      order = std::max(order, entry.second.order + 1);
    }
  }
  eraseBelow(all, key);
  all[key] = {.value = std::move(value), .order = order, .origin = std::move(origin)};
}

void Document::assign(std::string_view assignment) {
  const std::string origin = fmt::format("--set {}", assignment);
  // Such text could not be saved.
  if (!readTomlScalar(toToml(Value{std::string{assignment}}))) {
    throw InputError(fmt::format("{}: the text is not valid UTF-8", origin));
  }
  const auto [key, value] = splitAssignment(assignment, origin);
  Document edited = *this;
  edited.assign(std::string{key}, value, origin, false);
  *this = std::move(edited);
}

void Document::assign(const std::string& key, std::string_view value, const std::string& origin, bool nested) {
  const auto fields = splitBracketed(value, '{');
  if (!fields) {
    set(key, parseValue(value), nested ? fmt::format("{}: {}", origin, key) : origin);
    return;
  }
  if (fields->empty()) {
    throw InputError(fmt::format("{}: the braces hold no keys", origin));
  }
  const Entry* old = entryAt(entries(), key);
  if (old == nullptr || old->form == Entry::Form::Leaf || (old->form == Entry::Form::Table && !parentOf(key).empty())) {
    Entries& all = detach();
    eraseBelow(all, key);
    all.erase(key);
  }
  for (const std::string_view field : *fields) {
    const auto [fieldKey, fieldValue] = splitAssignment(field, origin);
    assign(joinPath(key, fieldKey), fieldValue, origin, true);
  }
}

void Document::erase(std::string_view key) {
  if (find(key) != nullptr) {
    detach().erase(std::string{key});
  }
}

void Document::adoptItems(std::string_view list) {
  if (const Entry* header = entryAt(entries(), list); header != nullptr && header->form != Entry::Form::TableList) {
    return;
  }
  Entries added;
  for (const auto* entry : entriesBelow(entries(), list)) {
    const std::string_view name = firstPartOf(relativePath(entry->first, list));
    const std::string item = joinPath(list, name);
    if (item != entry->first && !trimmed(name).empty() && !entries().contains(item)) {
      added.try_emplace(std::string{list}, Entry{.form = Entry::Form::TableList, .order = entry->second.order});
      added.try_emplace(item, Entry{.form = Entry::Form::Item, .order = entry->second.order});
    }
  }
  if (!added.empty()) {
    detach().merge(added);
  }
}

void Document::removeItem(std::string_view path) {
  const Entry* item = entryAt(entries(), path);
  if (item == nullptr || item->form != Entry::Form::Item) {
    return;
  }
  Entries& all = detach();
  eraseBelow(all, path);
  all.erase(std::string{path});
  if (const std::string list{parentOf(path)}; entriesBelow(all, list).empty()) {
    all.erase(list);
  }
}

void Document::renameItem(std::string_view path, const std::string& name) {
  const Entry* item = entryAt(entries(), path);
  const std::string renamed = joinPath(parentOf(path), name);
  if (item == nullptr || item->form != Entry::Form::Item || renamed == path) {
    return;
  }
  if (trimmed(name).empty()) {
    throw InputError("A name cannot be empty.");
  }
  if (name.find_first_of(".=") != std::string::npos) {
    throw InputError("A name is part of its keys' paths, so it cannot contain '.' or '='.");
  }
  if (!readTomlScalar(toToml(Value{name}))) {
    throw InputError("The name is not valid UTF-8.");
  }
  if (entries().contains(renamed)) {
    throw InputError(fmt::format("Another {} is named \"{}\".", parentOf(path), abridged(name)));
  }
  Entries all;
  for (const auto& [key, entry] : entries()) {
    all[key == path || isBelow(key, path) ? joinPath(renamed, relativePath(key, path)) : key] = entry;
  }
  setEntries(std::move(all));
  set(joinPath(renamed, "name"), Value{name});
}

void Document::orderItems(std::string_view list, const std::vector<std::string>& names) {
  Entries& all = detach();
  std::vector<Entry*> items;
  std::vector<std::int64_t> places;
  for (const std::string& name : names) {
    if (const auto item = all.find(joinPath(list, name)); item != all.end() && item->second.form == Entry::Form::Item) {
      items.push_back(&item->second);
      places.push_back(item->second.order);
    }
  }
  std::ranges::sort(places);
  for (std::size_t index = 0; index < items.size(); ++index) {
    items[index]->order = places[index];
  }
}

bool Document::isEdited(std::string_view key) const {
  const Entry* entry = entryAt(entries(), key);
  return entry != nullptr && entry->line == 0;
}

std::string Document::describe(std::string_view key, std::string_view message) const {
  if (isEdited(key)) {
    const std::string_view origin = entryAt(entries(), key)->origin;
    return fmt::format("{}: {}", origin.empty() ? key : origin, message);
  }
  for (std::string_view path = key; !path.empty(); path = parentOf(path)) {
    if (const Entry* entry = entryAt(entries(), path); entry != nullptr && entry->line > 0) {
      return fmt::format("{}:{}: {}: {}", name_, entry->line, key, message);
    }
  }
  return fmt::format("{}: {}{}{}", name_, key, key.empty() ? "" : ": ", message);
}

std::string Document::text() const {
  return source_ ? writeToml(entries(), *source_) : writeToml(entries());
}

}  // namespace fluxarium
