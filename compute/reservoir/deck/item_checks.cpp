#include "compute/reservoir/deck/item_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "compute/scene/strings.h"

namespace fluxarium::reservoir {
namespace {

constexpr double kAny = std::numeric_limits<double>::infinity();
constexpr double kMostTables = 10'000;
constexpr double kMostDays = 1e8;

/// Items `first` to `last`, where they are given, are numbers from `least` to `most`.
struct RangeRule {
  std::string_view keywords;
  std::size_t first = 0;
  std::size_t last = 0;
  double least = 0;
  double most = kAny;
};

constexpr RangeRule kRanges[] = {
    {"TABDIMS", 1, 2, 1, kMostTables},
    {"TABDIMS", 13, 13, 0, kMostTables},
    {"EQLDIMS", 1, 1, 1, kMostTables},
    {"MINPV MINPORV DRSDT DRSDTR DRVDT DRVDTR PINCH", 1, 1},
    {"PINCH MULTREGT WELTARG WTMULT", 3, 3},
    {"MULTFLT MULTREGP WPIMULT EQUIL", 2, 2},
    {"NNC EDITNNC", 7, 7},
    {"COMPDAT", 9, 9},
    {"WCONPROD", 4, 9},
    {"WCONHIST", 4, 6},
    {"WCONHIST", 10, 10},
    {"WCONINJE", 5, 7},
    {"WCONINJH", 4, 5},
    {"WEFAC GEFAC", 2, 2, 0, 1},
    {"TSTEP", 1, std::numeric_limits<std::size_t>::max(), 0, kMostDays},
};

void checkRange(const Keyword& keyword, const RangeRule& rule) {
  for (std::size_t index = 0; index < keyword.records.size(); ++index) {
    const Record& record = keyword.records[index];
    for (std::size_t number = rule.first; number <= std::min(rule.last, record.items.size()); ++number) {
      const Item& item = record.item(number);
      if (item.given && (!item.text.empty() || item.number < rule.least || item.number > rule.most)) {
        keyword.fail(fmt::format("item {} of record {} is {}; expected a number from {} {}", number, index + 1,
                                 item.text.empty() ? fmt::format("{}", item.number) : abridged(item.text), rule.least,
                                 rule.most == kAny ? std::string{"up"} : fmt::format("to {}", rule.most)));
      }
    }
  }
}

/// From item `first` on, a letter for the axis of each index. Two alike in a row are the ends of a range.
struct IndexRule {
  std::string_view keywords;
  std::size_t first = 0;
  std::string_view axes;
  double least = 1;  ///< Below 1 where such a number stands for the default.
};

constexpr IndexRule kIndices[] = {
    {"EQUALS ADD MULTIPLY MINVALUE MAXVALUE COPY", 3, "IIJJKK"},
    {"OPERATE FAULTS", 2, "IIJJKK"},
    {"NNC EDITNNC", 1, "IJKIJK"},
    {"WELSPECS", 3, "IJ"},
    {"COMPDAT", 2, "IJ", 0},
    {"COMPDAT", 4, "KK"},
    {"WELOPEN WPIMULT", 3, "IJK", -kAny},
};

void checkIndices(const Keyword& keyword, const IndexRule& rule, glm::ivec3 gridSize) {
  for (std::size_t offset = 0; offset < rule.axes.size(); ++offset) {
    const std::size_t number = rule.first + offset;
    const char axis = rule.axes[offset];
    checkRange(keyword, {{}, number, number, rule.least, static_cast<double>(gridSize[axis - 'I'])});
    for (const Record& record : keyword.records) {
      const Item& item = record.item(number);
      if (offset > 0 && rule.axes[offset - 1] == axis && item.given && item.number < record.item(number - 1).number) {
        keyword.fail(
            fmt::format("{} runs backwards, from {} to {}", axis, record.item(number - 1).number, item.number));
      }
    }
  }
}

void checkTimes(const Keyword& keyword) {
  for (const Record& record : keyword.records) {
    if (keyword.name == "TSTEP" &&
        std::any_of(record.items.begin(), record.items.end(), [](const Item& item) { return !item.given; })) {
      keyword.fail("a step has no default length");
    }
    if (isAmong(keyword.name, "START DATES") && record.item(2).given &&
        !isAmong(lowerCase(record.item(2).text), "jan feb mar apr may mai jun jul jly aug sep oct okt nov dec des")) {
      keyword.fail(fmt::format("expected a month from JAN to DEC, got {}", abridged(record.item(2).text)));
    }
  }
}

void checkFaultNames(const Keywords& keywords) {
  std::set<std::string> faults;
  for (const Keyword& keyword : keywords.all) {
    for (const Record& record : keyword.records) {
      if (keyword.name == "FAULTS") {
        faults.insert(record.item(1).text);
      }
    }
  }
  for (const Keyword& keyword : keywords.all) {
    for (const Record& record : keyword.records) {
      if (keyword.name == "MULTFLT" && !faults.contains(record.item(1).text)) {
        keyword.fail(fmt::format("FAULTS defines no fault named {}", abridged(record.item(1).text)));
      }
    }
  }
}

}  // namespace

void checkItems(const Keywords& keywords, glm::ivec3 gridSize) {
  for (const Keyword& keyword : keywords.all) {
    for (const RangeRule& rule : kRanges) {
      if (isAmong(keyword.name, rule.keywords)) {
        checkRange(keyword, rule);
      }
    }
    for (const IndexRule& rule : kIndices) {
      if (isAmong(keyword.name, rule.keywords)) {
        checkIndices(keyword, rule, gridSize);
      }
    }
    if (keyword.isVector && keyword.section == "SUMMARY" && keyword.name.starts_with('B')) {
      checkIndices(keyword, {.first = 1, .axes = "IJK"}, gridSize);
    }
    if (keyword.hasNegative && isAmong(keyword.name, "DX DY DZ DXV DYV DZV MINPVV")) {
      keyword.fail("no value may be negative");
    }
    checkTimes(keyword);
  }
  checkFaultNames(keywords);
}

}  // namespace fluxarium::reservoir
