#include "compute/reservoir/deck/keywords.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {
namespace {

const Item kAbsent;

}  // namespace

const Item& Record::item(std::size_t number) const {
  return number <= items.size() ? items[number - 1] : kAbsent;
}

bool Keyword::changes(std::string_view array) const {
  return name == array || std::any_of(records.begin(), records.end(),
                                      [&](const Record& record) { return targetOf(*this, record) == array; });
}

std::string Keyword::message(std::string_view text) const {
  return fmt::format("{}: {}: {}", where, name, text);
}

void Keyword::fail(std::string_view cause) const {
  throw InputError(message(cause));
}

const Item& Keyword::item(std::size_t number) const {
  return records.empty() ? kAbsent : records.front().item(number);
}

const Keyword* Keywords::find(std::string_view name) const {
  const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Keyword& each) { return each.name == name; });
  return found == all.rend() ? nullptr : &*found;
}

std::string Keywords::message(std::string_view name, std::string_view text) const {
  const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Keyword& each) { return each.changes(name); });
  return fmt::format("{}: {}: {}", found == all.rend() ? file : found->where, name, text);
}

void Keywords::fail(std::string_view name, std::string_view cause) const {
  throw InputError(message(name, cause));
}

int Keywords::tableCount(std::string_view name, std::size_t item) const {
  const Keyword* keyword = find(name);
  return keyword != nullptr && keyword->item(item).given ? static_cast<int>(keyword->item(item).number) : 1;
}

bool isAmong(std::string_view word, std::string_view list) {
  if (word.empty() || word.find(' ') != std::string_view::npos) {
    return false;
  }
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
      return true;
    }
  }
  return false;
}

std::string_view targetOf(const Keyword& keyword, const Record& record) {
  if (isAmong(keyword.name, "EQUALS ADD MULTIPLY MINVALUE MAXVALUE OPERATE EQUALREG ADDREG MULTIREG OPERATER")) {
    return record.item(1).text;
  }
  if (isAmong(keyword.name, "COPY COPYREG")) {
    return record.item(2).text;
  }
  return {};
}

void IndexBox::follow(const Keyword& keyword, glm::ivec3 gridSize) {
  const bool isBox = keyword.name == "BOX";
  if (!isBox && keyword.name != "ENDBOX" && keyword.name != keyword.section) {
    return;
  }
  for (int axis = 0; axis < 3; ++axis) {
    const Item& first = keyword.item(2 * axis + 1);
    const Item& last = keyword.item(2 * axis + 2);
    const double from = first.given ? first.number : 1;
    const double to = last.given ? last.number : gridSize[axis];
    if (from < 1 || to < from || to > gridSize[axis]) {
      keyword.fail(fmt::format("{} to {} is no range within 1 to {}", from, to, gridSize[axis]));
    }
    low[axis] = static_cast<int>(from) - 1;
    high[axis] = static_cast<int>(to);
  }
}

std::string cellLabel(glm::ivec3 index) {
  return fmt::format("({}, {}, {})", index.x + 1, index.y + 1, index.z + 1);
}

}  // namespace fluxarium::reservoir
