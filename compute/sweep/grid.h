#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fluxarium::sweep {

inline constexpr std::size_t kMostCases = 100'000;

/// A key and the values that it takes, as they would follow `--set KEY=`.
struct Variation {
  std::string key;
  std::vector<std::string> values;
  std::optional<std::string> unit;  ///< The key's, once a scene has shown that it holds one number.
};

/// Reads "KEY=A,B,C" or "KEY=FROM:TO:COUNT". Throws InputError with the cause alone.
Variation parseVariation(std::string_view text);

/// Every combination of the values. Cases count from 0, and the last key changes fastest.
struct Grid {
  /// Throws InputError if a key comes twice, or there are too many cases.
  explicit Grid(std::vector<Variation> all);

  const std::string& valueOf(std::size_t index, std::size_t variation) const;
  /// "KEY=VALUE" for each key.
  std::vector<std::string> assignmentsOf(std::size_t index) const;

  std::vector<Variation> variations;
  std::size_t size = 1;
};

}  // namespace fluxarium::sweep
