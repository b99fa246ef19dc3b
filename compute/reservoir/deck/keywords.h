#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace fluxarium::reservoir {

inline constexpr std::array<std::string_view, 8> kSections{"RUNSPEC", "GRID",     "EDIT",    "PROPS",
                                                           "REGIONS", "SOLUTION", "SUMMARY", "SCHEDULE"};

/// A value in a record, in the deck's units.
struct Item {
  bool given = false;  ///< Otherwise it is its default, or empty and zero if it has none.
  double number = 0;
  std::string text;
};

struct Record {
  std::vector<Item> items;

  /// From 1, as manuals count. One that is not there is not given.
  const Item& item(std::size_t number) const;
};

struct Keyword {
  std::string name;
  std::string where;            ///< "FILE:LINE"
  std::string_view section;     ///< Of kSections; empty before the first.
  bool isVector = false;        ///< Whether it is one of those that the SUMMARY section takes.
  std::vector<Record> records;  ///< None for an array of cells.
  bool hasNegative = false;     ///< Whether any of its real numbers is negative.
  std::size_t step = 0;         ///< How many report steps come before it.

  /// Whether it is that array, or an operation on it.
  bool changes(std::string_view array) const;
  /// "FILE:LINE: NAME: text"
  std::string message(std::string_view text) const;
  [[noreturn]] void fail(std::string_view cause) const;
  /// Of the first record.
  const Item& item(std::size_t number) const;
};

/// What a deck says and where, for checks and messages.
struct Keywords {
  std::string file;
  std::vector<Keyword> all;

  /// The last of that name, or null.
  const Keyword* find(std::string_view name) const;
  bool has(std::string_view name) const { return find(name) != nullptr; }
  /// Names the last keyword that is `name` or changes the array of that name; failing that, the deck.
  std::string message(std::string_view name, std::string_view text) const;
  [[noreturn]] void fail(std::string_view name, std::string_view cause) const;
  /// The number of tables that an item of TABDIMS or EQLDIMS declares.
  int tableCount(std::string_view name, std::size_t item) const;
};

/// Whether `word` is in a list that spaces separate.
bool isAmong(std::string_view word, std::string_view list);

/// The array that a record of EQUALS, COPY and their kind changes; empty for other keywords.
std::string_view targetOf(const Keyword& keyword, const Record& record);

/// The places from `low` up to, and not including, `high`.
struct IndexBox {
  glm::ivec3 low{0};
  glm::ivec3 high{0};

  /// Follows BOX, ENDBOX and the sections, which all end a box.
  void follow(const Keyword& keyword, glm::ivec3 gridSize);
};

/// "(I, J, K)" from 1, for an index from 0.
std::string cellLabel(glm::ivec3 index);

}  // namespace fluxarium::reservoir
