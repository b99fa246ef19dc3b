#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fluxarium {

/// What a scene key holds: a flag, a number, a string or a list of them.
struct Value {
  using List = std::vector<Value>;
  std::variant<bool, double, std::string, List> data;

  bool operator==(const Value&) const = default;

  // Each throws std::bad_variant_access if the value is of another kind.
  bool flag() const { return std::get<bool>(data); }
  double number() const { return std::get<double>(data); }
  const std::string& text() const { return std::get<std::string>(data); }
  const List& list() const { return std::get<List>(data); }
};

/// The value as TOML.
std::string toToml(const Value& value);

/// Reads a value as people type it after `--set KEY=`: TOML, in which strings need no quotes, inside lists too.
Value parseValue(std::string_view text);

}  // namespace fluxarium
