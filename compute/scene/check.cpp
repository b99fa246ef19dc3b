#include "compute/scene/check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "compute/scene/formula.h"
#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

std::string_view axesOf(int dimensions) {
  return dimensions == 3 ? "[x, y, z]" : "[x, y]";
}

/// Whether the text is a number and then a word, as a quantity is and no formula is.
bool looksLikeQuantity(std::string_view text) {
  const std::size_t start = text.find_first_not_of("+- ");
  const std::size_t end = text.find_first_not_of("0123456789.eE+- ", start);
  return end != std::string_view::npos && end > start && std::isalpha(static_cast<unsigned char>(text[end])) != 0 &&
         text.find_last_not_of(' ', end - 1) == text.find_last_of("0123456789.", end) &&
         text.find_first_of("xyz(", end) == std::string_view::npos;
}

class Checker {
public:
  Checker(const Declaration& declaration, std::string_view unit, int dimensions, std::string_view shownUnit)
      : declaration_{&declaration}, unit_{unit}, shownUnit_{shownUnit}, dimensions_{dimensions} {}

  Value checked(const Value& given) const {
    switch (declaration_->kind) {
      case Kind::Number:
        return Value{number(given)};
      case Kind::Integer:
        return Value{integer(given)};
      case Kind::Flag:
        return Value{flag(given)};
      case Kind::Choice:
        return Value{choice(given)};
      case Kind::Text:
        return Value{text(given)};
      case Kind::Point:
        return dimensions_ == 0 ? point(given) : perAxis(given, &Checker::coordinate);
      case Kind::Interval:
        return interval(given);
      case Kind::Points:
        return points(given);
      case Kind::Formula:
        return formula(given);
      case Kind::Formulas:
        return perAxis(given, &Checker::formula);
      case Kind::Indices:
      case Kind::IndexRange:
        return indices(given);
      case Kind::Numbers:
      case Kind::Choices:
        return oneOrMore(given);
    }
    throw std::logic_error("a declaration has no valid kind");
  }

private:
  [[noreturn]] void reject(const Value& given) const {
    throw InputError(fmt::format("expected {}, got {}", describeExpected(*declaration_, unit_, dimensions_),
                                 abridged(toToml(given))));
  }

  std::string shown(double value, int digits) const { return formatQuantityIn(value, unit_, shownUnit_, digits); }

  double quantity(const Value& given) const {
    if (const auto* written = std::get_if<std::string>(&given.data)) {
      if (!shownUnit_.empty()) {
        parseQuantity(*written, shownUnit_);  // So that a refusal gives its example in that unit.
      }
      return parseQuantity(*written, unit_);
    }
    if (!std::holds_alternative<double>(given.data) || !std::isfinite(given.number())) {
      throw InputError(fmt::format("expected {}, got {}", describeQuantity(unit_), abridged(toToml(given))));
    }
    return given.number();
  }

  double inRange(double value, Range range, const Value& given) const {
    const double nearest = std::clamp(value, range.min, range.max);
    // "60 deg" and pi / 3 may differ in the last bit.
    if (std::abs(value - nearest) <= 1e-15 * std::abs(nearest)) {
      return nearest;
    }
    int digits = holdsWholeNumbers(declaration_->kind) ? 10 : 6;
    while (digits < 17 && shown(value, digits) == shown(nearest, digits)) {
      ++digits;
    }
    std::string message = fmt::format("{} is out of range: it must be {}{}", shown(value, digits),
                                      std::isfinite(range.max - range.min) ? "from " : "",
                                      describeRange(range, unit_, digits, shownUnit_));
    if (!declaration_->rangeNote.empty()) {
      message += fmt::format("; {}", declaration_->rangeNote);
    }
    if (unit_ == "rad" && std::holds_alternative<double>(given.data)) {
      message += fmt::format(" (a bare number is in radians; for degrees write \"{} deg\")", toToml(given));
    }
    if (!shownUnit_.empty() && std::holds_alternative<double>(given.data)) {
      message += fmt::format(" (a bare number is in {0}; for {1} write \"{2} {1}\")", unit_, shownUnit_, toToml(given));
    }
    throw InputError(message);
  }

  double number(const Value& given) const { return inRange(quantity(given), declaration_->range, given); }

  double integer(const Value& given) const {
    const Value plain = std::holds_alternative<std::string>(given.data) ? parseValue(given.text()) : given;
    const double* value = std::get_if<double>(&plain.data);
    if (value == nullptr || *value != std::trunc(*value)) {
      reject(given);
    }
    constexpr double kLargest = std::numeric_limits<int>::max();
    return inRange(inRange(*value, declaration_->range, given), {-kLargest, kLargest}, given);
  }

  bool flag(const Value& given) const {
    const Value plain = std::holds_alternative<std::string>(given.data) ? parseValue(given.text()) : given;
    if (!std::holds_alternative<bool>(plain.data)) {
      reject(given);
    }
    return plain.flag();
  }

  std::string text(const Value& given) const {
    if (std::holds_alternative<Value::List>(given.data)) {
      reject(given);
    }
    return std::holds_alternative<std::string>(given.data) ? given.text() : toToml(given);
  }

  std::string choice(const Value& given) const {
    const std::vector<std::string_view> choices = choicesOf(*declaration_);
    std::string chosen = text(given);
    if (std::ranges::find(choices, chosen) == choices.end()) {
      reject(given);
    }
    return chosen;
  }

  Value pair(const Value& given) const {
    const auto* list = std::get_if<Value::List>(&given.data);
    if (list == nullptr || list->size() != 2) {
      reject(given);
    }
    return Value{Value::List{Value{number(list->front())}, Value{number(list->back())}}};
  }

  Value point(const Value& given) const {
    if (const auto* list = std::get_if<Value::List>(&given.data); list != nullptr && list->size() == 3) {
      throw InputError(
          fmt::format("{} has three coordinates, but only 2-D is supported: write [x, y]", abridged(toToml(given))));
    }
    if (const auto* list = std::get_if<Value::List>(&given.data); list == nullptr || list->size() != 2) {
      throw InputError(fmt::format("expected a point [x, y], got {}", abridged(toToml(given))));
    }
    return pair(given);
  }

  Value interval(const Value& given) const {
    Value ends = pair(given);
    const double low = ends.list().front().number();
    const double high = ends.list().back().number();
    if (low >= high) {
      throw InputError(fmt::format("the first end, {}, must be below the second, {}", shown(low, 6), shown(high, 6)));
    }
    return ends;
  }

  Value indices(const Value& given) const {
    const auto* list = std::get_if<Value::List>(&given.data);
    if (list == nullptr || list->size() != 2) {
      reject(given);
    }
    const double first = integer(list->front());
    const double second = integer(list->back());
    if (declaration_->kind == Kind::IndexRange && first > second) {
      throw InputError(fmt::format("the first, {}, must not be above the last, {}", first, second));
    }
    return Value{Value::List{Value{first}, Value{second}}};
  }

  Value points(const Value& given) const {
    const auto isList = [](const Value& value) { return std::holds_alternative<Value::List>(value.data); };
    if (!isList(given) || !std::ranges::all_of(given.list(), isList)) {
      reject(given);
    }
    Value::List list;
    for (const Value& element : given.list()) {
      try {
        list.push_back(point(element));
      } catch (const InputError& error) {
        throw InputError(fmt::format("point {}: {}", list.size() + 1, error.what()));
      }
    }
    return Value{std::move(list)};
  }

  /// Always a list.
  Value oneOrMore(const Value& given) const {
    Value::List list;
    for (const Value& part : std::holds_alternative<Value::List>(given.data) ? given.list() : Value::List{given}) {
      const bool isChoice = declaration_->kind == Kind::Choices;
      Value next = isChoice ? Value{choice(part)} : Value{number(part)};
      if (isChoice && std::ranges::find(list, next) != list.end()) {
        throw InputError(fmt::format("{} is in the list twice", toToml(next)));
      }
      list.push_back(std::move(next));
    }
    if (list.empty()) {
      reject(given);
    }
    return Value{std::move(list)};
  }

  /// A number, or the text of a formula.
  Value formula(const Value& given) const {
    const auto* written = std::get_if<std::string>(&given.data);
    if (written != nullptr && !looksLikeQuantity(*written)) {
      try {
        parseQuantity(*written, unit_);
      } catch (const InputError&) {
        Formula::parse(*written);
        return given;
      }
    }
    return Value{number(given)};
  }

  Value coordinate(const Value& given) const { return Value{number(given)}; }

  Value perAxis(const Value& given, Value (Checker::*check)(const Value&) const) const {
    const auto* list = std::get_if<Value::List>(&given.data);
    if (list == nullptr || (list->size() != 2 && list->size() != 3)) {
      reject(given);
    }
    if (const std::size_t wanted = dimensions_ == 3 ? 3 : 2; list->size() != wanted) {
      throw InputError(fmt::format("{} has {} coordinates, but the scene is {}-D: write {}", abridged(toToml(given)),
                                   wanted == 3 ? "two" : "three", wanted, axesOf(dimensions_)));
    }
    Value::List parts = *list;
    for (Value& part : parts) {
      part = (this->*check)(part);
    }
    return Value{std::move(parts)};
  }

  const Declaration* declaration_;
  std::string_view unit_;
  std::string_view shownUnit_;
  int dimensions_;
};

}  // namespace

Value checkedValue(const Value& given, const Declaration& declaration, std::string_view unit, int dimensions,
                   std::string_view shownUnit) {
  return Checker{declaration, unit, dimensions, shownUnit}.checked(given);
}

std::string describeExpected(const Declaration& declaration, std::string_view unit, int dimensions) {
  switch (declaration.kind) {
    case Kind::Number:
      return describeQuantity(unit);
    case Kind::Integer:
      return "a whole number";
    case Kind::Flag:
      return "true or false";
    case Kind::Numbers:
      return fmt::format("{}, or a list of them", describeQuantity(unit));
    case Kind::Choice:
    case Kind::Choices: {
      std::vector<std::string> choices;
      for (const std::string_view choice : choicesOf(declaration)) {
        choices.push_back(fmt::format("\"{}\"", choice));
      }
      return listed(choices, "or") + (declaration.kind == Kind::Choices ? ", or a list of them" : "");
    }
    case Kind::Text:
      return "text";
    case Kind::Point:
      return fmt::format("a {} {}", dimensions == 0 || unit == "m" ? "point" : "vector", axesOf(dimensions));
    case Kind::Interval:
      return fmt::format("[low, high], each {}", describeQuantity(unit));
    case Kind::Points:
      return "a list of points [[x, y], ...]";
    case Kind::Formula:
      return fmt::format("{}, or a formula of position", describeQuantity(unit));
    case Kind::Formulas:
      return fmt::format("{}, each {} or a formula of position", axesOf(dimensions), describeQuantity(unit));
    case Kind::Indices:
      return "[I, J], two whole numbers";
    case Kind::IndexRange:
      return "[first, last], two whole numbers";
  }
  throw std::logic_error("a declaration has no valid kind");
}

std::string describeRange(Range range, std::string_view unit, int digits, std::string_view shownUnit) {
  const std::string low = formatQuantityIn(range.min, unit, shownUnit, digits);
  const std::string high = formatQuantityIn(range.max, unit, shownUnit, digits);
  if (std::isfinite(range.min)) {
    return std::isfinite(range.max) ? fmt::format("{} to {}", low, high) : fmt::format("at least {}", low);
  }
  return std::isfinite(range.max) ? fmt::format("at most {}", high) : "";
}

}  // namespace fluxarium
