#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "compute/scene/unit_table.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

/// A finite number, rounded: d.ddd * 10^exponent. Prefixes are applied to this, so they add no second rounding.
struct Decimal {
  bool negative = false;
  std::string digits;  ///< With no trailing zeros; empty for zero.
  int exponent = 0;
};

Decimal rounded(double value, int digits) {
  const std::string text = fmt::format("{:.{}e}", std::abs(value), std::clamp(digits, 1, 17) - 1);
  const std::size_t mark = text.find('e');
  Decimal decimal{.negative = value < 0, .digits = text.substr(0, mark)};
  std::erase(decimal.digits, '.');
  decimal.digits.erase(decimal.digits.find_last_not_of('0') + 1);
  std::from_chars(&text[text[mark + 1] == '+' ? mark + 2 : mark + 1], text.data() + text.size(), decimal.exponent);
  return decimal;
}

std::string written(const Decimal& decimal) {
  if (decimal.digits.empty()) {
    return "0";
  }
  const bool scientific = decimal.exponent < -4 || decimal.exponent > 8;
  const int place = scientific ? 0 : decimal.exponent;
  std::string text = std::string(static_cast<std::size_t>(std::max(-place, 0)), '0') + decimal.digits;
  const std::size_t whole = static_cast<std::size_t>(std::max(place, 0)) + 1;
  if (text.size() > whole) {
    text.insert(whole, 1, '.');
  } else {
    text.resize(whole, '0');
  }
  return fmt::format("{}{}{}", decimal.negative ? "-" : "", text,
                     scientific ? fmt::format("e{}", decimal.exponent) : "");
}

/// The power of ten of the prefix for a number in `unit`; 0 for none.
int prefixDecade(const Decimal& decimal, std::string_view unit) {
  const std::size_t end = unit.find_first_of(" */^");
  const std::string_view leading = unit.substr(0, end);
  const bool hasPower = end != std::string_view::npos && unit[end] == '^';
  const int decade = 3 * static_cast<int>(std::floor(decimal.exponent / 3.0));
  const bool kiloseconds = leading == "s" && decade > 0;                          // Nobody reads them.
  const bool everydayMotion = unit.starts_with("m/s") && decimal.exponent >= -2;  // 0.25 m/s, as engineers write it.
  return takesPrefix(leading) && !hasPower && !kiloseconds && !everydayMotion && prefixFor(decade) ? decade : 0;
}

bool isAngular(std::string_view unit) {
  return unit == "rad" || unit == "rad/s";
}

std::string inDegrees(std::string_view angularUnit) {
  return angularUnit == "rad" ? "°" : "°/s";
}

std::string prefixed(std::string_view unit, int decade) {
  return fmt::format("{}{}", prefixFor(decade).value_or(""), unit);
}

}  // namespace

std::string formatQuantity(double value, std::string_view unit, int digits) {
  const std::string_view space = unit.empty() ? "" : " ";
  if (isAngular(unit) && std::isfinite(value / kDegree)) {
    return written(rounded(value / kDegree, digits)) + inDegrees(unit);
  }
  if (!std::isfinite(value)) {
    return fmt::format("{}{}{}", std::isnan(value) ? std::abs(value) : value, space, unit);
  }
  Decimal decimal = rounded(value, digits);
  const int decade = prefixDecade(decimal, unit);
  decimal.exponent -= decade;
  return fmt::format("{}{}{}", written(decimal), space, prefixed(unit, decade));
}

std::string formatQuantityIn(double value, std::string_view unit, std::string_view shownUnit, int digits) {
  const double shown = shownUnit.empty() ? value : value / unitInSi(shownUnit);
  if (shownUnit.empty() || !std::isfinite(shown)) {
    return formatQuantity(value, unit, digits);
  }
  return fmt::format("{} {}", written(rounded(shown, digits)), shownUnit);
}

double unitInSi(std::string_view unit) {
  const std::optional<Unit> known = parseUnit(unit);
  if (!known) {
    throw std::logic_error(fmt::format("\"{}\" is not in the table of units", unit));
  }
  return known->factor * std::pow(10.0, known->decade);
}

DisplayUnit displayUnitFor(double value, std::string_view unit) {
  if (isAngular(unit)) {
    return {inDegrees(unit), kDegree};
  }
  const int decade = std::isfinite(value) ? prefixDecade(rounded(value, 4), unit) : 0;
  return {prefixed(unit, decade), std::pow(10.0, decade)};
}

std::string withSuperscripts(std::string text) {
  for (const auto& [typed, raised] : {std::pair{"^2", "\u00b2"}, std::pair{"^3", "\u00b3"}}) {
    for (std::size_t at = text.find(typed); at != std::string::npos; at = text.find(typed, at)) {
      text.replace(at, 2, raised);
    }
  }
  return text;
}

std::string formatBytes(double bytes) {
  if (!std::isfinite(bytes)) {
    return formatQuantity(bytes, "B");
  }
  Decimal decimal = rounded(std::round(bytes), 3);
  const int decade = std::min(decimal.exponent / 3 * 3, 15);
  decimal.exponent -= decade;
  return fmt::format("{} {}", written(decimal), prefixed("B", decade));
}

}  // namespace fluxarium
