#include "compute/io/text_fields.h"

#include <array>
#include <charconv>
#include <cmath>

namespace fluxarium {
namespace {

template <class Number, class... Format>
void append(std::string& text, Number value, Format... format) {
  if (value == 0) {
    text += '0';
  } else if (std::isnan(value)) {
    text += "nan";
  } else {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value, format...).ptr;
    text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
  }
}

}  // namespace

void appendFloat(std::string& text, float value) {
  append(text, value, std::chars_format::general, 9);
}

void appendDouble(std::string& text, double value) {
  append(text, value);
}

void appendRounded(std::string& text, double value) {
  append(text, value, std::chars_format::general, 12);
}

std::string csvHeading(std::string_view name) {
  const std::size_t start = name.find_first_not_of(" \t\r\n");
  const bool formula = start != std::string_view::npos && name.find_first_of("=+-@") == start;
  // Some spreadsheets split at semicolons and tabs too.
  const bool quoted = name.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  std::string field = quoted ? "\"" : "";
  if (formula) {
    field += '\'';
  }
  for (const char c : name) {
    field.append(c == '"' ? 2 : 1, c);
  }
  return quoted ? field + '"' : field;
}

}  // namespace fluxarium
