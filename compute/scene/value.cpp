#include "compute/scene/value.h"

#include <fmt/core.h>

#include <cmath>

#include "compute/scene/strings.h"
#include "compute/scene/toml_reader.h"

namespace fluxarium {
namespace {

std::string written(bool flag) {
  return flag ? "true" : "false";
}

std::string written(double number) {
  if (number == 0 && std::signbit(number)) {
    return "-0.0";  // An integer has no such zero.
  }
  const bool whole = std::abs(number) < 1e16 && number == std::trunc(number);
  return whole ? fmt::format("{}", static_cast<long long>(number)) : fmt::format("{}", number);
}

std::string written(const std::string& text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      quoted += {'\\', c};
    } else if (c == '\n') {
      quoted += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') {
      quoted += fmt::format("\\u{:04X}", static_cast<int>(c));
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

std::string written(const Value::List& list) {
  std::string text;
  for (const Value& element : list) {
    text += text.empty() ? "" : ", ";
    text += toToml(element);
  }
  return fmt::format("[{}]", text);
}

}  // namespace

std::string toToml(const Value& value) {
  return std::visit([](const auto& data) { return written(data); }, value.data);
}

Value parseValue(std::string_view text) {
  text = trimmed(text);
  if (const auto elements = splitBracketed(text, '[')) {
    Value::List list;
    for (const std::string_view element : *elements) {
      list.push_back(parseValue(element));
    }
    return Value{std::move(list)};
  }
  return readTomlScalar(text).value_or(Value{std::string{text}});
}

}  // namespace fluxarium
