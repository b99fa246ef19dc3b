#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/scene/entry.h"

namespace fluxarium {

/// The bytes [begin, end) of a text.
struct TextSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// One `key = value`, outside any inline table.
struct Statement {
  std::string path;
  TextSpan value;
  TextSpan lines;  ///< With the last one's line break.
};

/// A [header] and the statements that follow it. The first block is the top of the file, which has no header.
struct Block {
  std::string path;
  TextSpan header;
  std::vector<Statement> statements;
};

/// A scene's text, flattened, and where in it everything lies.
struct TomlSource {
  std::string text;
  Entries entries;
  std::vector<Block> blocks;
};

/// Throws InputError, in which `name` stands for the text.
TomlSource readToml(std::string text, std::string_view name);

/// The flag, finite number or string, if `text` is exactly one of them in TOML.
std::optional<Value> readTomlScalar(std::string_view text);

}  // namespace fluxarium
