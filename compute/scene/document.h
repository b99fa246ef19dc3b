#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compute/scene/entry.h"
#include "compute/scene/value.h"

namespace fluxarium {

struct TomlSource;

/// The text of a scene and the edits made on top of it, as a flat map from key paths to values. The path of a key in a
/// [[table]] goes through that table's name: "source.antenna.frequency". Cheap to copy; copies are independent.
class Document {
public:
  /// `name` stands for the text in messages. Both throw InputError.
  static Document parse(std::string text, std::string name);
  static Document load(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  /// The folder of the file, as an absolute path. Empty for text that came from no file.
  const std::filesystem::path& folder() const { return folder_; }

  /// Null if the key is absent.
  const Value* find(std::string_view key) const;
  /// Every key and table, edits included.
  const Entries& entries() const;
  /// The text as it was parsed, with no edits.
  std::string_view original() const;
  /// Takes `entries` in place of its own, as when edits that were stored are made again.
  void setEntries(Entries entries) { entries_ = std::make_shared<const Entries>(std::move(entries)); }

  /// Sets a key and erases those below it; a value above it stays. `origin` stands in place of file and line in
  /// messages about it.
  void set(const std::string& key, Value value, std::string origin = {});
  /// Applies "KEY=VALUE" from --set. A VALUE in braces replaces a table such as a material, but adds to a [section]
  /// or a [[table]]. Throws InputError.
  void assign(std::string_view assignment);
  /// Removes one value, not the keys below it.
  void erase(std::string_view key);
  /// Gives a [[list]] table to each name that only edits have put in a key's path: "list.NAME.key".
  void adoptItems(std::string_view list);
  /// Removes a [[list]] table, by its path, with all its keys.
  void removeItem(std::string_view path);
  /// Gives a [[list]] table another name, and leaves it in its place. Throws InputError if the name will not do.
  void renameItem(std::string_view path, const std::string& name);
  /// Puts the [[list]] tables that `names` has in that order, in the places that they have between them.
  void orderItems(std::string_view list, const std::vector<std::string>& names);
  /// Whether `key` was given by set or assign, not by the text.
  bool isEdited(std::string_view key) const;

  /// "wave.toml:14: KEY: MESSAGE", with the line of the key or else of the nearest table above it.
  std::string describe(std::string_view key, std::string_view message) const;

  /// The scene with its edits, as TOML, keeping the comments and layout of the original. Throws std::logic_error
  /// if a key has both a value and keys below it, which TOML cannot express.
  std::string text() const;

private:
  void assign(const std::string& key, std::string_view value, const std::string& origin, bool nested);
  /// A copy of the entries, which takes their place.
  Entries& detach();

  std::string name_;
  std::filesystem::path folder_;
  std::shared_ptr<const TomlSource> source_;  ///< Null in an empty document.
  std::shared_ptr<const Entries> entries_;
};

}  // namespace fluxarium
