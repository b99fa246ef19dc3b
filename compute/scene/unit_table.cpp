#include "compute/scene/unit_table.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace fluxarium {
namespace {

struct Symbol {
  std::string_view text;
  Unit unit;
  bool takesPrefix = true;
};

constexpr Dimension kTime{0, 0, 1};
constexpr Dimension kAngle{0, 0, 0, 0, 0, 1};
constexpr Dimension kPressure{-1, 1, -2};
constexpr Dimension kResistance{2, 1, -3, -2};
constexpr Dimension kBytes{0, 0, 0, 0, 0, 0, 0, 1};
constexpr Unit kDegree{kAngle, 0, std::numbers::pi / 180};
constexpr Unit kDay{kTime, 0, 86400};
constexpr Unit kYear{kTime, 0, 365.25 * 86400};
constexpr Unit kPsi{kPressure, 0, 0.45359237 * 9.80665 / (0.0254 * 0.0254)};
constexpr Dimension kVolume{3};
constexpr Unit kBarrel{kVolume, 0, 0.158987294928};
constexpr double kFoot = 0.3048;
constexpr double kCubicFoot = kFoot * kFoot * kFoot;

// A new unit is one more row.
constexpr auto kSymbols = std::to_array<Symbol>({
    {"m", {{1}}},
    {"g", {{0, 1}, -3}},
    {"s", {kTime}},
    {"A", {{0, 0, 0, 1}}},
    {"K", {{0, 0, 0, 0, 1}}},
    {"rad", {kAngle}},
    {"dB", {{0, 0, 0, 0, 0, 0, 1}}, false},
    {"B", {kBytes}},
    {"KB", {kBytes, 3}, false},
    {"KiB", {kBytes, 0, 0x1p10}, false},
    {"MiB", {kBytes, 0, 0x1p20}, false},
    {"GiB", {kBytes, 0, 0x1p30}, false},
    {"Hz", {{0, 0, -1}}},
    {"N", {{1, 1, -2}}},
    {"Pa", {kPressure}},
    {"bar", {kPressure, 5}},
    {"J", {{2, 1, -2}}},
    {"W", {{2, 1, -3}}},
    {"C", {{0, 0, 1, 1}}},
    {"V", {{2, 1, -3, -1}}},
    {"F", {{-2, -1, 4, 2}}},
    {"H", {{2, 1, -2, -2}}},
    {"T", {{0, 1, -2, -1}}},
    {"S", {{-2, -1, 3, 2}}},
    {"ohm", {kResistance}},
    {"\u03A9", {kResistance}},
    {"L", {{3}, -3}},
    {"St", {{2, 0, -1}, -4}},
    {"t", {{0, 1}, 3}, false},
    {"rpm", {{0, 0, -1, 0, 0, 1}, 0, std::numbers::pi / 30}, false},
    {"deg", kDegree, false},
    {"degree", kDegree, false},
    {"degrees", kDegree, false},
    {"°", kDegree, false},
    {"min", {kTime, 0, 60}, false},
    {"h", {kTime, 0, 3600}, false},
    {"day", kDay, false},
    {"days", kDay, false},
    {"d", kDay, false},
    {"year", kYear, false},
    {"years", kYear, false},
    {"ft", {{1}, 0, kFoot}, false},
    {"in", {{1}, 0, 0.0254}, false},
    {"lb", {{0, 1}, 0, 0.45359237}, false},
    {"mD", {{2}, 0, 1e-10 / 101325}, false},
    {"psi", kPsi, false},
    {"psia", kPsi, false},
    {"bara", {kPressure, 5}, false},
    {"barsa", {kPressure, 5}, false},
    // The oil field's volumes. Its M is a thousand. Whether one is at the surface or in the rock is for the key to say.
    {"bbl", kBarrel, false},
    {"stb", kBarrel, false},
    {"rb", kBarrel, false},
    {"scf", {kVolume, 0, kCubicFoot}, false},
    {"Mscf", {kVolume, 0, 1e3 * kCubicFoot}, false},
    {"MMscf", {kVolume, 0, 1e6 * kCubicFoot}, false},
    {"m3", {kVolume}, false},
    {"sm3", {kVolume}, false},
    {"Sm3", {kVolume}, false},
    {"rm3", {kVolume}, false},
    {"%", {{}, -2}, false},
});

struct Prefix {
  std::string_view text;
  int decade;
};

// Of several spellings, the first is the one that is written. The micro sign and the Greek mu look alike.
constexpr auto kPrefixes = std::to_array<Prefix>({
    {"a", -18},
    {"f", -15},
    {"p", -12},
    {"n", -9},
    {"\u00B5", -6},
    {"\u03BC", -6},
    {"u", -6},
    {"m", -3},
    {"c", -2},
    {"d", -1},
    {"", 0},
    {"h", 2},
    {"k", 3},
    {"M", 6},
    {"G", 9},
    {"T", 12},
    {"P", 15},
});

const Symbol* findSymbol(std::string_view text) {
  const auto* found = std::ranges::find(kSymbols, text, &Symbol::text);
  return found == kSymbols.end() ? nullptr : found;
}

std::optional<Unit> prefixedSymbol(std::string_view text) {
  if (const Symbol* symbol = findSymbol(text)) {
    return symbol->unit;
  }
  for (const Prefix& prefix : kPrefixes) {
    const Symbol* symbol = text.starts_with(prefix.text) ? findSymbol(text.substr(prefix.text.size())) : nullptr;
    if (symbol != nullptr && symbol->takesPrefix) {
      return Unit{symbol->unit.dimension, symbol->unit.decade + prefix.decade, symbol->unit.factor};
    }
  }
  return std::nullopt;
}

void multiply(Unit& product, const Unit& unit, int power) {
  for (std::size_t i = 0; i < product.dimension.size(); ++i) {
    product.dimension[i] += power * unit.dimension[i];
  }
  product.decade += power * unit.decade;
  product.factor *= std::pow(unit.factor, power);
}

/// Reads from left to right, with one level of parentheses.
class UnitParser {
public:
  explicit UnitParser(std::string_view text) : rest_{text} {}

  std::optional<Unit> parse() {
    if (rest_.starts_with("1/")) {
      rest_.remove_prefix(1);
    }
    const std::optional<Unit> unit = product(false);
    return rest_.empty() ? unit : std::nullopt;
  }

private:
  void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

  bool take(std::string_view token) {
    if (!rest_.starts_with(token)) {
      return false;
    }
    rest_.remove_prefix(token.size());
    return true;
  }

  std::optional<Unit> product(bool nested) {
    Unit result;
    for (bool first = true; !rest_.empty() && !rest_.starts_with(')'); first = false) {
      const bool divides = take("/") || take("per ");
      if (!divides && !first && !take("*")) {
        take("·");
      }
      skipSpaces();
      const std::optional<Unit> unit = !nested && take("(") ? group() : symbol();
      const std::optional<int> exponent = power();
      if (!unit || !exponent) {
        return std::nullopt;
      }
      multiply(result, *unit, divides ? -*exponent : *exponent);
      skipSpaces();
    }
    return result;
  }

  std::optional<Unit> group() {
    const std::optional<Unit> unit = product(true);
    return take(")") ? unit : std::nullopt;
  }

  std::optional<Unit> symbol() {
    if (take("sm³") || take("Sm³") || take("rm³")) {
      return Unit{kVolume};
    }
    const std::size_t end =
        std::min({rest_.find_first_of(" */^()"), rest_.find("·"), rest_.find("²"), rest_.find("³"), rest_.size()});
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return prefixedSymbol(text);
  }

  std::optional<int> power() {
    if (take("²")) {
      return 2;
    }
    if (take("³")) {
      return 3;
    }
    if (!take("^")) {
      return 1;
    }
    int exponent = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), exponent);
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return error == std::errc{} && exponent >= -9 && exponent <= 9 ? std::optional{exponent} : std::nullopt;
  }

  std::string_view rest_;
};

}  // namespace

std::optional<Unit> parseUnit(std::string_view text) {
  constexpr std::size_t kLongest = 64;  // Keeps the sums of powers far from overflow.
  return text.size() <= kLongest ? UnitParser{text}.parse() : std::nullopt;
}

bool takesPrefix(std::string_view symbol) {
  const Symbol* found = findSymbol(symbol);
  return found != nullptr && found->takesPrefix;
}

std::optional<std::string_view> prefixFor(int decade) {
  const auto* found = std::ranges::find(kPrefixes, decade, &Prefix::decade);
  return found == kPrefixes.end() ? std::nullopt : std::optional{found->text};
}

}  // namespace fluxarium
