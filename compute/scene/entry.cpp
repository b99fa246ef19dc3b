#include "compute/scene/entry.h"

#include <algorithm>

namespace fluxarium {

std::string joinPath(std::string_view parent, std::string_view key) {
  return std::string{parent}.append(parent.empty() || key.empty() ? "" : ".").append(key);
}

std::string_view parentOf(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  return path.substr(0, dot == std::string_view::npos ? 0 : dot);
}

std::string_view firstPartOf(std::string_view path) {
  return path.substr(0, path.find('.'));
}

bool isBelow(std::string_view path, std::string_view parent) {
  return path.size() > parent.size() && path.starts_with(parent) && (parent.empty() || path[parent.size()] == '.');
}

std::string_view relativePath(std::string_view path, std::string_view parent) {
  return parent.empty() ? path : path.substr(std::min(parent.size() + 1, path.size()));
}

const Entry* entryAt(const Entries& entries, std::string_view path) {
  const auto found = entries.find(path);
  return found == entries.end() ? nullptr : &found->second;
}

EntryList entriesBelow(const Entries& entries, std::string_view parent) {
  const std::string prefix = parent.empty() ? "" : std::string{parent} + '.';
  EntryList below;
  for (auto entry = entries.lower_bound(prefix); entry != entries.end() && entry->first.starts_with(prefix); ++entry) {
    below.push_back(&*entry);
  }
  std::ranges::stable_sort(below, {}, [](const auto* entry) { return entry->second.order; });
  return below;
}

std::vector<std::string> itemNames(const Entries& entries, std::string_view list) {
  std::vector<std::string> names;
  for (const auto* entry : entriesBelow(entries, list)) {
    if (entry->second.form == Entry::Form::Item && parentOf(entry->first) == list) {
      names.emplace_back(relativePath(entry->first, list));
    }
  }
  return names;
}

}  // namespace fluxarium
