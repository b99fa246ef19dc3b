#include "compute/reservoir/deck/keyword_policy.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compute/reservoir/deck/keyword_lists.h"
#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"

namespace fluxarium::reservoir {
namespace {

/// Items `first` to `last` must be defaulted, zero, or one of `words`.
struct ItemRule {
  std::string_view keyword;
  std::size_t first = 0;
  std::size_t last = 0;
  std::string_view reason;
  std::string_view words;
};

constexpr double kEndlessGap = 1e5;

constexpr std::string_view kLift = "there are no lift tables or tubing-head limits";
constexpr std::string_view kMixture = "an injector injects one pure phase";
constexpr std::string_view kStatus = "a well is OPEN, STOP or SHUT";
constexpr std::string_view kStatuses = "OPEN STOP SHUT";
constexpr std::string_view kMode = "a well is controlled by a rate or its bottom-hole pressure";
constexpr std::string_view kModes = "ORAT WRAT GRAT LRAT RESV BHP";
constexpr std::string_view kInjected = "WATER WAT GAS OIL";
constexpr std::string_view kOwnTables = "a connection uses the tables of its cells";

constexpr ItemRule kItemRules[] = {
    {"SATOPTS", 1, 8, "there is one saturation table for a cell"},
    {"EQLOPTS", 1, 4, "equilibration has no options"},
    {"ROCKOPTS", 1, 1, "rock responds to pressure", "PRESSURE"},
    {"ROCKOPTS", 2, 2, "the reference pressure is that of ROCK", "NOSTORE"},
    {"SPECGRID", 5, 5, "there are no radial grids", "F"},
    {"PINCH", 4, 4, "only the cells above and below count", "TOPBOT"},
    {"NNC", 8, 13, kOwnTables},
    {"EDITNNC", 8, 13, kOwnTables},
    {"EQUIL", 10, 12, "it is for compositional runs"},
    {"WELSPECS", 8, 8, "there is one inflow equation", "STD NO"},
    {"WELSPECS", 12, 12, "the head in a bore is found layer by layer", "SEG"},
    {"WELSPECS", 13, 13, "reservoir rates use the field's mean pressure"},
    {"COMPDAT", 6, 6, "a connection is OPEN or SHUT", kStatuses},
    {"COMPDAT", 12, 12, "there is no D-factor"},
    {"WCONPROD", 2, 2, kStatus, kStatuses},
    {"WCONPROD", 3, 3, kMode, kModes},
    {"WCONPROD", 10, 12, kLift},
    {"WCONPROD", 13, 20, "it is for compositional runs"},
    {"WCONHIST", 2, 2, kStatus, kStatuses},
    {"WCONHIST", 3, 3, kMode, kModes},
    {"WCONHIST", 7, 8, kLift},
    {"WCONINJE", 2, 2, kMixture, kInjected},
    {"WCONINJE", 3, 3, kStatus, kStatuses},
    {"WCONINJE", 4, 4, kMode, "RATE RESV BHP"},
    {"WCONINJE", 8, 9, kLift},
    {"WCONINJE", 10, 15, kMixture},
    {"WCONINJH", 2, 2, kMixture, kInjected},
    {"WCONINJH", 3, 3, kStatus, kStatuses},
    {"WCONINJH", 7, 7, kLift},
    {"WCONINJH", 8, 11, kMixture},
    {"WHISTCTL", 1, 1, kMode, "ORAT WRAT GRAT LRAT RESV BHP NONE"},
    {"WHISTCTL", 2, 2, "a pressure limit does not end the run", "NO N"},
    {"WELOPEN", 2, 2, kStatus, kStatuses},
    {"WELTARG", 2, 2, kMode, "ORAT WRAT GRAT LRAT RESV BHP GUID"},
    {"WTMULT", 2, 2, kMode, kModes},
};

constexpr std::string_view kNumberArrays =
    "PORO NTG PERMX PERMY PERMZ MULTPV MULTX MULTY MULTZ MULTX- MULTY- MULTZ- PORV PRESSURE SWAT SGAS RS RV TEMPI";
constexpr std::string_view kRegionArrays =
    "ACTNUM FLUXNUM MULTNUM OPERNUM ROCKNUM PVTNUM SATNUM EQLNUM ENDNUM IMBNUM ISOLNUM";

bool isHarmless(const Keyword& keyword) {
  return keyword.name.starts_with("RPT") || keyword.name.starts_with("FIP") || isAmong(keyword.name, kHarmless) ||
         (keyword.isVector && keyword.section == "SUMMARY");
}

/// Empty if there is no reason to refuse it.
std::string refusalOfName(const Keyword& keyword) {
  if (keyword.name == keyword.section || isHarmless(keyword)) {
    return {};
  }
  for (const ReadKeywords& read : kRead) {
    if (isAmong(keyword.name, read.names)) {
      if (isAmong(keyword.section, read.sections)) {
        return {};
      }
      return fmt::format("{} is not supported in {}; it is read in: {}", keyword.name, keyword.section, read.sections);
    }
  }
  for (const RefusedKeywords& refused : kRefused) {
    if (isAmong(keyword.name, refused.names)) {
      return fmt::format("{} is not supported: {}", keyword.name, refused.reason);
    }
  }
  if (keyword.isVector) {
    return fmt::format("{} is not supported in {}; it is read in: SUMMARY", keyword.name, keyword.section);
  }
  return keyword.name + " is not supported, and could change the answer";
}

/// OPM passes over most of what this refuses without a word.
std::string_view faultOfOperation(const Keyword& keyword, const Record& record) {
  const std::string_view target = targetOf(keyword, record);
  const bool copies = keyword.name.starts_with("COPY");
  const bool isPlain = isAmong(keyword.name, "EQUALS ADD MULTIPLY MINVALUE MAXVALUE");
  if (isAmong(target, "TRANX TRANY TRANZ MULTZ")) {
    return isPlain ? "" : "that array takes only EQUALS, ADD, MULTIPLY, MINVALUE and MAXVALUE";
  }
  if (isAmong(target, kGeometryArrays) || target == "DEPTH") {
    return "give that array as a keyword of its own";
  }
  const auto isRegion = [](std::string_view name) { return isAmong(name, kRegionArrays) || name.starts_with("FIP"); };
  if (!isRegion(target) && !isAmong(target, kNumberArrays)) {
    return "that array is not read";
  }
  if (copies) {
    const std::string& source = record.item(1).text;
    const bool alike = isRegion(target) ? isRegion(source) : isAmong(source, kNumberArrays);
    return alike ? "" : "it cannot be copied from that source";
  }
  return isPlain || !isRegion(target) ? "" : "a region array takes only operations on boxes";
}

class Refusals {
public:
  explicit Refusals(const Keywords& keywords) : pvtTables_{keywords.tableCount("TABDIMS", 2)} {
    for (const Keyword& keyword : keywords.all) {
      if (const std::string refusal = refusalOfName(keyword); !refusal.empty()) {
        add(keyword, keyword.name, refusal);
        continue;
      }
      for (const ItemRule& rule : kItemRules) {
        if (rule.keyword == keyword.name) {
          apply(rule, keyword);
        }
      }
      for (const Record& record : keyword.records) {
        checkOperation(keyword, record);
        checkSpecialItems(keyword, record);
      }
    }
  }

  const std::string& message() const { return message_; }

private:
  /// Only the first on each subject, since a schedule may repeat one at every date.
  void add(const Keyword& keyword, const std::string& subject, std::string_view text) {
    if (subjects_.insert(subject).second) {
      message_ += fmt::format("{}{}: {}", message_.empty() ? "" : "\n", keyword.where, text);
    }
  }

  void addItem(const Keyword& keyword, const Record& record, std::size_t number, std::string_view reason) {
    const Item& item = record.item(number);
    const std::string subject = fmt::format("{} item {}", keyword.name, number);
    const std::string value = item.text.empty() ? fmt::format("{}", item.number) : abridged(item.text);
    add(keyword, subject, fmt::format("{} ({}) is not supported: {}", subject, value, reason));
  }

  void apply(const ItemRule& rule, const Keyword& keyword) {
    for (const Record& record : keyword.records) {
      for (std::size_t number = rule.first; number <= rule.last; ++number) {
        const Item& item = record.item(number);
        if (item.given && (item.text.empty() ? item.number != 0 : !isAmong(item.text, rule.words))) {
          addItem(keyword, record, number, rule.reason);
        }
      }
    }
  }

  void checkOperation(const Keyword& keyword, const Record& record) {
    if (const std::string_view target = targetOf(keyword, record); !target.empty()) {
      if (const std::string_view fault = faultOfOperation(keyword, record); !fault.empty()) {
        const std::string subject = fmt::format("{} on {}", keyword.name, abridged(target));
        add(keyword, subject, fmt::format("{} is not supported: {}", subject, fault));
      }
    }
  }

  void checkSpecialItems(const Keyword& keyword, const Record& record) {
    const auto refuseAbove = [&](std::string_view name, std::size_t number, double most, std::string_view reason) {
      if (keyword.name == name && record.item(number).number > most) {
        addItem(keyword, record, number, reason);
      }
    };
    refuseAbove("NUMRES", 1, 1, "the grid is one reservoir");
    refuseAbove("SPECGRID", 4, 1, "the grid is one reservoir");
    refuseAbove("WELSPECS", 11, pvtTables_ == 1 ? 1 : 0, "a well uses the PVT table of its cells");
    refuseAbove("WTMULT", 4, 1, "the factor is applied once");
    if (keyword.name == "PINCH" && record.item(3).given && record.item(3).number < kEndlessGap) {
      addItem(keyword, record, 3, "there is no limit on the gap");
    }
  }

  int pvtTables_;
  std::set<std::string> subjects_;
  std::string message_;
};

}  // namespace

void refuseUnsupported(const Keywords& keywords) {
  if (const Refusals refusals{keywords}; !refusals.message().empty()) {
    throw InputError(refusals.message());
  }
}

}  // namespace fluxarium::reservoir
