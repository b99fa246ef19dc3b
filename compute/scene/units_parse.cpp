#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"
#include "compute/scene/unit_table.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

struct QuantityName {
  std::string_view unit;
  std::string_view name;
  std::string_view example;
};

constexpr auto kQuantityNames = std::to_array<QuantityName>({
    {"m", "a length", "5 mm"},
    {"s", "a time", "20 ns"},
    {"Hz", "a frequency", "1.5 GHz"},
    {"rad", "an angle", "30 deg"},
    {"dB", "a level", "60 dB"},
    {"B", "an amount of memory", "400 MB"},
    {"A", "a current", "1 A"},
    {"V", "a voltage", "1 V"},
    {"V/m", "an electric field", "1 V/m"},
    {"A/m", "a magnetic field or a current per length", "1 A/m"},
    {"S/m", "a conductivity", "0.01 S/m"},
    {"W/m^2", "an intensity", "1 W/m^2"},
    {"s/s", "a playback speed", "5 ns/s"},
    {"m/s", "a speed", "1.5 m/s"},
    {"m/s^2", "an acceleration", "9.81 m/s^2"},
    {"m^2/s", "a kinematic viscosity", "1e-6 m^2/s"},
    {"rad/s", "a rate of turn", "30 deg/s"},
    {"kg", "a mass", "2 kg"},
    {"kg/m", "a mass per length", "2 kg/m"},
    {"kg/m^3", "a density", "998 kg/m^3"},
    {"Pa", "a pressure", "10 kPa"},
    {"N", "a force", "10 N"},
    {"J", "an energy", "10 J"},
});

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

bool isLetter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The spellings of `symbols` in other letter cases that have the right dimension.
std::vector<std::string> otherCases(std::string_view symbols, const Dimension& dimension) {
  constexpr std::size_t kLongest = 10;
  std::vector<std::string> found;
  for (unsigned flips = 1; symbols.size() <= kLongest && flips < 1U << symbols.size(); ++flips) {
    std::string spelling{symbols};
    bool lettersOnly = true;
    for (std::size_t i = 0; i < spelling.size(); ++i) {
      if (((flips >> i) & 1U) != 0) {
        lettersOnly = lettersOnly && isLetter(spelling[i]);
        spelling[i] = static_cast<char>(spelling[i] ^ ('a' - 'A'));
      }
    }
    if (const auto unit = lettersOnly ? parseUnit(spelling) : std::nullopt; unit && unit->dimension == dimension) {
      found.push_back(spelling);
    }
  }
  return found;
}

/// The double nearest to `number` * 10^`decade`, found by moving the exponent in the text. NaN if there is none.
double shifted(std::string_view number, int decade) {
  const std::size_t mark = number.find_first_of("eE");
  int exponent = 0;
  if (mark != std::string_view::npos) {
    const std::string_view digits = number.substr(number[mark + 1] == '+' ? mark + 2 : mark + 1);
    if (std::from_chars(digits.data(), digits.data() + digits.size(), exponent).ec != std::errc{}) {
      return NAN;
    }
  }
  const std::string text = fmt::format("{}e{}", number.substr(0, mark), static_cast<long long>(exponent) + decade);
  double value = NAN;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

}  // namespace

std::string describeQuantity(std::string_view unit) {
  if (unit.empty()) {
    return "a number with no unit";
  }
  const auto* found = std::ranges::find(kQuantityNames, unit, &QuantityName::unit);
  if (found == kQuantityNames.end()) {
    return fmt::format("a quantity such as \"1 {}\"", unit);
  }
  return fmt::format("{} such as \"{}\"", found->name, found->example);
}

double parseQuantity(std::string_view text, std::string_view unit) {
  const std::optional<Unit> wanted = parseUnit(unit);
  if (!wanted) {
    throw std::logic_error(fmt::format("\"{}\" is not in the table of units", unit));
  }
  const auto error = [&](std::string_view cause) {
    return InputError{fmt::format("expected {}, got \"{}\"{}{}", describeQuantity(unit), abridged(text),
                                  cause.empty() ? "" : ": ", cause)};
  };

  const std::string plain = plainText(text);
  std::string_view rest = plain;
  if (rest.starts_with('+') && !rest.starts_with("+-")) {
    rest.remove_prefix(1);
  }
  double bare = 0;
  const auto [end, status] = std::from_chars(rest.data(), rest.data() + rest.size(), bare);
  const std::string_view number{rest.data(), end};
  rest.remove_prefix(number.size());
  if (rest.size() > 1 && rest[0] == ',' && isDigit(rest[1])) {
    throw error("write a decimal point, not a comma, and no thousands separators");
  }
  if (status == std::errc::invalid_argument) {
    throw error("");
  }
  if (!std::isfinite(bare)) {
    throw error("the number must be finite");
  }

  const std::string_view symbols = trimmed(rest);
  std::optional<Unit> given = symbols.empty() ? wanted : parseUnit(symbols);
  const bool fits = given && given->dimension == wanted->dimension;
  const std::vector<std::string> spellings = fits ? std::vector<std::string>{} : otherCases(symbols, wanted->dimension);
  if (!given && spellings.size() == 1) {
    given = parseUnit(spellings.front());
  } else if (!spellings.empty()) {
    throw error(fmt::format("letter case matters in units; write \"{}\"", fmt::join(spellings, "\" or \"")));
  } else if (!fits) {
    throw error(given ? "" : fmt::format("\"{}\" is not a known unit", abridged(symbols)));
  }
  const double value = shifted(number, given->decade - wanted->decade) * (given->factor / wanted->factor);
  if (!std::isfinite(value)) {
    throw error("the number is too large or too small to compute with");
  }
  return value;
}

}  // namespace fluxarium
