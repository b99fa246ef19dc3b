#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compute/scene/value.h"

namespace fluxarium {

/// The text of a scene and the edits made on top of it, as a flat map from key paths to values. The path of a key in a
/// [[table]] goes through that table's name: "source.antenna.frequency". Cheap to copy; copies are independent.
class Document {
public:
  /// `name` stands for the text in messages. Both throw InputError.
  static Document parse(std::string text, std::string name);
  static Document load(const std::filesystem::path& path);

  const std::string& name() const;

  /// Null if the key is absent.
  const Value* find(std::string_view key) const;

  /// Sets a key and erases those below it. `origin` stands in place of file and line in messages about it.
  void set(const std::string& key, Value value, std::string origin = {});
  /// Applies "KEY=VALUE" from --set. Throws InputError.
  void assign(std::string_view assignment);
  void erase(std::string_view key);
  /// Whether `key` was given by set or assign, not by the text.
  bool isEdited(std::string_view key) const;

  /// "wave.toml:14: KEY: MESSAGE", with the line of the key or else of the nearest table above it.
  std::string describe(std::string_view key, std::string_view message) const;

  /// The scene with its edits, as TOML, keeping the comments and layout of the original.
  std::string text() const;

private:
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

}  // namespace fluxarium
