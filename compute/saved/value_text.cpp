#include "compute/saved/value_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace fluxarium {
namespace {

bool skip(std::string_view& rest, std::string_view expected) {
  const bool isThere = rest.starts_with(expected);
  rest.remove_prefix(isThere ? expected.size() : 0);
  return isThere;
}

/// After the opening quote.
std::optional<Value> takeText(std::string_view& rest) {
  std::string text;
  while (!rest.empty()) {
    if (skip(rest, "\"")) {
      return Value{text};
    }
    if (skip(rest, "\\n")) {
      text += '\n';
    } else if (rest.size() > 6 && skip(rest, "\\u")) {
      unsigned code = 0;
      std::from_chars(rest.data(), rest.data() + 4, code, 16);
      text += static_cast<char>(code);
      rest.remove_prefix(4);
    } else {
      rest.remove_prefix(rest.size() > 1 && rest.front() == '\\' ? 1 : 0);
      text += rest.front();
      rest.remove_prefix(1);
    }
  }
  return std::nullopt;
}

std::optional<Value> takeValue(std::string_view& rest) {
  if (skip(rest, "\"")) {
    return takeText(rest);
  }
  if (skip(rest, "[")) {
    Value::List list;
    while (!skip(rest, "]")) {
      std::optional<Value> element = list.empty() || skip(rest, ", ") ? takeValue(rest) : std::nullopt;
      if (!element) {
        return std::nullopt;
      }
      list.push_back(std::move(*element));
    }
    return Value{std::move(list)};
  }
  if (const bool flag = skip(rest, "true"); flag || skip(rest, "false")) {
    return Value{flag};
  }
  double number = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
  rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
  return error == std::errc{} ? std::optional{Value{number}} : std::nullopt;
}

}  // namespace

std::string exactText(const Value& value) {
  if (const auto* list = std::get_if<Value::List>(&value.data)) {
    std::vector<std::string> elements(list->size());
    std::ranges::transform(*list, elements.begin(), exactText);
    return fmt::format("[{}]", fmt::join(elements, ", "));
  }
  return std::holds_alternative<double>(value.data) ? fmt::format("{}", value.number()) : toToml(value);
}

std::optional<Value> fromExactText(std::string_view text) {
  std::optional<Value> value = takeValue(text);
  return text.empty() ? value : std::nullopt;
}

}  // namespace fluxarium
