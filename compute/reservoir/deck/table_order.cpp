#include "compute/reservoir/deck/table_order.h"

#include <fmt/core.h>

namespace fluxarium::reservoir {
namespace {

/// A letter for each column: R rises and F falls; in lower case it may also stay level; a dot is free.
struct Layout {
  std::string_view keywords;
  std::string_view columns;
  bool isKeyed = false;  ///< Whether each record begins with a key, and the table ends with an empty one.
};

constexpr Layout kLayouts[] = {
    {"SWOF", "Rrff"},      {"SGOF SGWFN", "Rrfr"},
    {"SLGOF", "Rfrf"},     {"SWFN", "Rrf"},
    {"SGFN SOF3", "Rrr"},  {"SOF2", "Rr"},
    {"PVDO PVDG", "RFr"},  {"PVTO", "RFr", true},
    {"PVTG", "F..", true}, {"RSVD PBVD RVVD PDVD", "R."},
};

/// Empty if `next` may follow `last`.
std::string_view brokenRule(char rule, double last, double next) {
  switch (rule) {
    case 'R':
      return next > last ? "" : "rise";
    case 'r':
      return next >= last ? "" : "not fall";
    case 'F':
      return next < last ? "" : "fall";
    case 'f':
      return next <= last ? "" : "not rise";
    default:
      return "";
  }
}

std::string faultOfRows(const Record& record, const Layout& layout) {
  const std::size_t first = layout.isKeyed ? 1 : 0;
  for (std::size_t column = 0; column < layout.columns.size(); ++column) {
    const Item* last = nullptr;
    for (std::size_t index = first + column; index < record.items.size(); index += layout.columns.size()) {
      const Item& item = record.items[index];
      if (!item.given) {
        continue;
      }
      const std::string_view rule =
          last == nullptr ? "" : brokenRule(layout.columns[column], last->number, item.number);
      if (!rule.empty()) {
        return fmt::format("column {} should {}, but {} follows {}", first + column + 1, rule, item.number,
                           last->number);
      }
      last = &item;
    }
  }
  return {};
}

std::string faultOfKeys(const Record& last, const Record& next) {
  if (last.item(1).given && next.item(1).given && next.item(1).number <= last.item(1).number) {
    return fmt::format("column 1 should rise, but {} follows {}", next.item(1).number, last.item(1).number);
  }
  return {};
}

}  // namespace

std::vector<std::string> findDisorderedTables(const Keywords& keywords) {
  std::vector<std::string> messages;
  for (const Keyword& keyword : keywords.all) {
    for (const Layout& layout : kLayouts) {
      for (std::size_t index = 0; index < keyword.records.size() && isAmong(keyword.name, layout.keywords); ++index) {
        std::string fault = faultOfRows(keyword.records[index], layout);
        if (fault.empty() && layout.isKeyed && index > 0) {
          fault = faultOfKeys(keyword.records[index - 1], keyword.records[index]);
        }
        if (!fault.empty()) {
          messages.push_back(keyword.message(fmt::format("record {}: {}", index + 1, fault)));
          break;
        }
      }
    }
  }
  return messages;
}

}  // namespace fluxarium::reservoir
