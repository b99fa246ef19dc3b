#include "compute/scene/toml_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"

namespace fluxarium {
namespace {

using Form = Entry::Form;

bool hasForm(const Entries& entries, std::string_view path, Form form) {
  const Entry* entry = entryAt(entries, path);
  return entry != nullptr && entry->form == form;
}

bool hasValueAbove(const Entries& entries, std::string_view path) {
  return !path.empty() && (hasForm(entries, parentOf(path), Form::Leaf) || hasValueAbove(entries, parentOf(path)));
}

void requireExpressible(const Entries& entries) {
  for (const auto& entry : entries) {
    if (hasValueAbove(entries, entry.first)) {
      throw std::logic_error(fmt::format("{} lies below a key that has a value, so it cannot be saved", entry.first));
    }
  }
}

/// A relative path as a dotted key.
std::string keyText(std::string_view path) {
  constexpr std::string_view kBare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
  const std::string first{firstPartOf(path)};
  const std::string text = first.find_first_not_of(kBare) == std::string::npos ? first : toToml(Value{first});
  return first == path ? text : joinPath(text, keyText(relativePath(path, first)));
}

/// The paths one level below `parent`, in order.
std::vector<std::string> childrenOf(const Entries& entries, std::string_view parent) {
  std::vector<std::string> children;
  if (hasForm(entries, parent, Form::TableList)) {
    for (const std::string& name : itemNames(entries, parent)) {
      children.push_back(joinPath(parent, name));
    }
    return children;
  }
  std::set<std::string_view> seen;
  for (const auto* entry : entriesBelow(entries, parent)) {
    if (const std::string_view name = firstPartOf(relativePath(entry->first, parent)); seen.insert(name).second) {
      children.push_back(joinPath(parent, name));
    }
  }
  return children;
}

std::string inlineText(const Entries& entries, const std::string& path);

/// The `key = value` of each key in a table. An item always gets the name that its path goes through.
std::vector<std::string> fieldsOf(const Entries& entries, const std::string& table, bool named) {
  std::vector<std::string> fields;
  if (named) {
    fields.push_back(fmt::format("name = {}", toToml(Value{std::string{relativePath(table, parentOf(table))}})));
  }
  for (const std::string& child : childrenOf(entries, table)) {
    if (const std::string_view key = relativePath(child, table); !named || key != "name") {
      fields.push_back(fmt::format("{} = {}", keyText(key), inlineText(entries, child)));
    }
  }
  return fields;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    text.append(text.empty() ? "" : separator).append(part);
  }
  return text;
}

/// Whatever lies at `path`, on one line.
std::string inlineText(const Entries& entries, const std::string& path) {
  if (hasForm(entries, path, Form::Leaf)) {
    return toToml(entryAt(entries, path)->value);
  }
  if (hasForm(entries, path, Form::TableList)) {
    std::vector<std::string> items = childrenOf(entries, path);
    for (std::string& item : items) {
      item = inlineText(entries, item);
    }
    return fmt::format("[{}]", joined(items, ", "));
  }
  const auto fields = fieldsOf(entries, path, hasForm(entries, parentOf(path), Form::TableList));
  return fields.empty() ? "{}" : fmt::format("{{ {} }}", joined(fields, ", "));
}

std::string tableText(const Entries& entries, const std::string& table, bool repeated, std::string_view newline) {
  std::string text =
      fmt::format(fmt::runtime(repeated ? "{1}[[{0}]]{1}" : "{1}[{0}]{1}"), keyText(firstPartOf(table)), newline);
  for (const std::string& field : fieldsOf(entries, table, repeated)) {
    text.append(field).append(newline);
  }
  return text;
}

/// A table of the top level, or a list of them, under headers.
std::string blockText(const Entries& entries, const std::string& path, std::string_view newline) {
  const bool repeated = hasForm(entries, path, Form::TableList);
  std::string text;
  for (const std::string& table : repeated ? childrenOf(entries, path) : std::vector{path}) {
    text += tableText(entries, table, repeated, newline);
  }
  return text;
}

/// What a reader can see at and below `path`: the values, and the items of each list in order.
std::map<std::string, Value> meaningOf(const Entries& entries, std::string_view path) {
  std::map<std::string, Value> meaning;
  EntryList all = entriesBelow(entries, path);
  if (const auto self = entries.find(path); self != entries.end()) {
    all.push_back(&*self);
  }
  for (const auto* entry : all) {
    // An item's name is in its list's entry, whether or not it is a key too.
    const bool namesItem =
        entry->first.ends_with(".name") && entry->first != path && hasForm(entries, parentOf(entry->first), Form::Item);
    if (entry->second.form == Form::Leaf && !namesItem) {
      meaning[entry->first] = entry->second.value;
    } else if (entry->second.form == Form::TableList) {
      meaning[entry->first + "..items"] = Value{joined(itemNames(entries, entry->first), ".")};
    }
  }
  return meaning;
}

class Patcher {
public:
  Patcher(const Entries& entries, const TomlSource& original)
      : entries_{&entries},
        original_{&original},
        newline_{original.text.find("\r\n") == std::string::npos ? "\n" : "\r\n"} {}

  std::string patchedText() {
    for (const Block& block : original_->blocks) {
      patchBlock(block);
    }
    addNewKeys();

    std::ranges::stable_sort(patches_, {}, [](const Patch& patch) { return std::pair{patch.at.begin, patch.at.end}; });
    std::string text;
    std::size_t copied = 0;
    for (const Patch& patch : patches_) {
      text.append(original_->text, copied, std::max(patch.at.begin, copied) - copied);
      const bool addsLines = patch.at.begin == patch.at.end;
      if (addsLines && text.size() > original_->blocks.front().header.end && !text.ends_with('\n')) {
        text += newline_;
      }
      text += patch.text;
      copied = std::max(copied, patch.at.end);
    }
    return text.append(original_->text, copied);
  }

private:
  struct Patch {
    TextSpan at;
    std::string text;
  };

  void patchBlock(const Block& block) {
    const Entries& entries = *entries_;
    const bool replaced = hasForm(entries, block.path, Form::Leaf) ||
                          (entryAt(entries, block.path) == nullptr && entriesBelow(entries, block.path).empty());
    if (block.path.empty() || !replaced) {
      endOfBlock_[block.path] = block.header.end;
    } else {
      patches_.push_back({block.header, ""});
    }
    for (const Statement& statement : block.statements) {
      if (const auto end = endOfBlock_.find(block.path); end != endOfBlock_.end()) {
        end->second = std::max(end->second, statement.lines.end);
      }
      statements_.insert(statement.path);
      const auto meaning = meaningOf(entries, statement.path);
      if (meaning.empty() && entryAt(entries, statement.path) == nullptr) {
        patches_.push_back({statement.lines, ""});
      } else if (meaning != meaningOf(original_->entries, statement.path)) {
        patches_.push_back({statement.value, inlineText(entries, statement.path)});
      }
    }
  }

  void addNewKeys() {
    std::vector<std::string> newTables;
    for (const auto* entry : entriesBelow(*entries_, "")) {
      const auto& [path, content] = *entry;
      std::string_view home = path;
      while (!statements_.contains(home) && !endOfBlock_.contains(home)) {
        home = parentOf(home);
      }
      if (content.form != Form::Leaf || statements_.contains(home)) {
        continue;
      }
      const std::string first{firstPartOf(path)};
      const bool inNewItem = home.empty() && hasForm(*entries_, first, Form::TableList);
      if (inNewItem || (first != path && entryAt(original_->entries, first) == nullptr)) {
        const std::string table = inNewItem ? joinPath(first, firstPartOf(relativePath(path, first))) : first;
        if (std::ranges::find(newTables, table) == newTables.end()) {
          newTables.push_back(table);
        }
      } else {
        const std::size_t end = endOfBlock_.find(home)->second;
        patches_.push_back(
            {{end, end}, fmt::format("{} = {}{}", keyText(relativePath(path, home)), toToml(content.value), newline_)});
      }
    }
    const auto orderOf = [&](const std::string& table) {
      return hasForm(*entries_, table, Form::Item) ? entryAt(*entries_, table)->order
                                                   : entriesBelow(*entries_, table).front()->second.order;
    };
    std::ranges::stable_sort(newTables, {}, orderOf);
    for (const std::string& table : newTables) {
      const bool isItem = hasForm(*entries_, table, Form::Item);
      const std::size_t at = isItem ? placeOfNewItem(table) : original_->text.size();
      patches_.push_back({{at, at}, tableText(*entries_, table, isItem, newline_)});
    }
  }

  /// Ahead of the next item that the text has, and of the comments and blank lines over that; or else at the end.
  std::size_t placeOfNewItem(const std::string& item) const {
    const std::string_view text = original_->text;
    const std::vector<std::string> items = childrenOf(*entries_, parentOf(item));
    for (auto next = std::ranges::find(items, item); next != items.end(); ++next) {
      const auto block = std::ranges::find(original_->blocks, *next, &Block::path);
      if (block == original_->blocks.end()) {
        continue;
      }
      std::size_t at = block->header.begin;
      while (at > 1) {
        const std::size_t above = text.rfind('\n', at - 2) + 1;
        if (const std::string_view line = trimmed(text.substr(above, at - above)); !line.empty() && line[0] != '#') {
          break;
        }
        at = above;
      }
      return at;
    }
    return text.size();
  }

  const Entries* entries_;
  const TomlSource* original_;
  std::string_view newline_;
  std::vector<Patch> patches_;
  std::set<std::string, std::less<>> statements_;
  std::map<std::string, std::size_t, std::less<>> endOfBlock_;  ///< Where a new key goes, for the blocks that stay.
};

/// `original`, with the path of each item that has a header as `entries` now have it. An item is known by its line, so
/// one that has gone gets a path that no other can take.
TomlSource withItemsRenamed(const TomlSource& original, const Entries& entries) {
  std::map<std::string, std::string> renamed;
  for (const Block& block : original.blocks) {
    if (hasForm(original.entries, block.path, Form::Item)) {
      const int line = entryAt(original.entries, block.path)->line;
      const auto now = std::ranges::find_if(
          entries, [&](const auto& entry) { return entry.second.form == Form::Item && entry.second.line == line; });
      renamed[block.path] = now != entries.end() ? now->first : block.path + '=';
    }
  }
  const auto pathNow = [&](const std::string& path) {
    for (std::string_view item = path; !item.empty(); item = parentOf(item)) {
      if (const auto found = renamed.find(std::string{item}); found != renamed.end()) {
        return joinPath(found->second, relativePath(path, item));
      }
    }
    return path;
  };
  TomlSource source{.text = original.text, .blocks = original.blocks};
  for (const auto& [path, entry] : original.entries) {
    source.entries[pathNow(path)] = entry;
  }
  for (Block& block : source.blocks) {
    block.path = pathNow(block.path);
    for (Statement& statement : block.statements) {
      statement.path = pathNow(statement.path);
    }
  }
  return source;
}

/// An item with no name goes by its place, which shifts as others come and go.
Entries withEveryItemNamed(Entries entries) {
  for (const auto& [path, entry] : entries) {
    if (entry.form == Form::Item) {
      const Value name{std::string{relativePath(path, parentOf(path))}};
      entries.try_emplace(joinPath(path, "name"), Entry{.value = name, .order = entry.order});
    }
  }
  return entries;
}

bool readsAs(const std::string& text, const Entries& entries) {
  try {
    return meaningOf(readToml(text, "").entries, "") == meaningOf(entries, "");
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string writeToml(const Entries& entries) {
  requireExpressible(entries);
  std::string values;
  std::string tables;
  for (const std::string& path : childrenOf(entries, "")) {
    if (hasForm(entries, path, Form::Leaf)) {
      values += fmt::format("{} = {}\n", keyText(path), inlineText(entries, path));
    } else {
      tables += blockText(entries, path, "\n");
    }
  }
  return values + tables;
}

std::string writeToml(const Entries& entries, const TomlSource& original) {
  requireExpressible(entries);
  const TomlSource source = withItemsRenamed(original, entries);
  if (std::string patched = Patcher{entries, source}.patchedText(); readsAs(patched, entries)) {
    return patched;
  }
  const Entries named = withEveryItemNamed(entries);
  std::string patched = Patcher{named, source}.patchedText();
  return readsAs(patched, entries) ? patched : writeToml(entries);
}

}  // namespace fluxarium
