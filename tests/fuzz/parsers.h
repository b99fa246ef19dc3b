#pragma once

#include <span>
#include <string>
#include <vector>

namespace fluxarium::test {

/// One of our own parsers. Whatever the bytes, `check` returns or throws InputError; it throws std::logic_error if what
/// was read does not hold together.
struct Parser {
  std::string_view name;
  void (*check)(const std::string& bytes);
  std::vector<std::string> samples;  ///< Each is accepted.
};

std::span<const Parser> parsers();

}  // namespace fluxarium::test
