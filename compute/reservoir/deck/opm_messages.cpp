#include "compute/reservoir/deck/opm_messages.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "compute/reservoir/deck/table_order.h"
#include "compute/scene/strings.h"

namespace fluxarium::reservoir {
namespace {

constexpr std::size_t kLongestPart = 300;

/// Removes each "in <memory string> line N", and gives the first N, or zero.
std::size_t extractLine(std::string& message) {
  constexpr std::string_view kPlace = "<memory string>";
  std::size_t first = 0;
  for (std::size_t at = message.find(kPlace); at != std::string::npos; at = message.find(kPlace)) {
    const std::size_t digits = std::min(message.find_first_of("0123456789", at), message.size());
    std::size_t line = 0;
    const char* end = std::from_chars(message.data() + digits, message.data() + message.size(), line).ptr;
    first = first == 0 ? line : first;
    const std::size_t lead = at >= 3 && lowerCase(message.substr(at - 3, 3)) == "in " ? 3 : 0;
    message.erase(at - lead, end - message.data() - at + lead);
  }
  return first;
}

std::string placeOfNamedKeyword(std::string_view message, const Keywords& keywords) {
  while (!message.empty()) {
    const std::size_t end = std::min(message.find_first_of(" \n:,."), message.size());
    if (const Keyword* keyword = keywords.find(message.substr(0, end))) {
      return keyword->where;
    }
    message.remove_prefix(std::min(end + 1, message.size()));
  }
  return {};
}

std::string oneLine(std::string message) {
  for (const std::string_view noise :
       {"Problem with keyword ", "Fundamental error with keyword: ", "Internal error: ", " at: "}) {
    if (const std::size_t at = message.find(noise); at != std::string::npos) {
      message.replace(at, noise.size(), "\n");
    }
  }
  std::string line;
  for (std::string_view rest = message; !rest.empty();) {
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    if (const std::string_view part = trimmed(rest.substr(0, end)); part.size() > 1) {
      line += line.ends_with('.') || line.ends_with(':') ? " " : ": ";
      line += part.substr(0, kLongestPart);
    }
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return line;
}

}  // namespace

std::string locatedMessage(std::string message, const DeckText& text, const Keywords& keywords) {
  constexpr std::string_view kUnknown = "Unknown keyword: ";
  if (const std::size_t at = message.find(kUnknown); at != std::string::npos) {
    const std::string_view rest = std::string_view{message}.substr(at + kUnknown.size());
    const std::string_view name = trimmed(rest.substr(0, rest.find('\n')));
    return fmt::format("{}: {} is not a known keyword", text.where(text.firstLineOf(name)), abridged(name));
  }
  if (message.starts_with("Incorrect ordering")) {
    std::string faults;
    for (const std::string& fault : findDisorderedTables(keywords)) {
      faults += (faults.empty() ? "" : "\n") + fault;
    }
    if (!faults.empty()) {
      return faults;
    }
  }
  if (message.find("connection will be ignored") != std::string::npos) {
    message += " (these indices count from 0)";
  }
  const std::size_t line = extractLine(message);
  const std::string where = line > 0 ? text.where(line) : placeOfNamedKeyword(message, keywords);
  return (where.empty() ? text.name() : where) + oneLine(message);
}

}  // namespace fluxarium::reservoir
