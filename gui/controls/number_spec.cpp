#include "gui/controls/number_spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"
#include "compute/scene/units.h"

namespace fluxarium::gui {
namespace {

constexpr int kPositions = 1000;
constexpr int kShownDigits = 5;
/// Enough for anything typed, and too few for the noise of a change of unit.
constexpr int kWrittenDigits = 14;

bool contains(Range range, double value) {
  return value >= range.min && value <= range.max;
}

bool isLogarithmic(const NumberSpec& spec) {
  return spec.scale == Scale::Logarithmic && spec.travel.min > 0 && !spec.integer;
}

DisplayUnit unitFor(const NumberSpec& spec, double value) {
  return spec.shownUnit.empty() ? displayUnitFor(value, spec.unit)
                                : DisplayUnit{spec.shownUnit, unitInSi(spec.shownUnit)};
}

/// Zero has no prefix of its own, and takes that of the slider's far end.
DisplayUnit unitOnShow(const NumberSpec& spec, double value) {
  return unitFor(spec, value != 0 ? value : std::max(std::abs(spec.travel.min), std::abs(spec.travel.max)));
}

bool isBareNumber(const std::string& text) {
  char* end = nullptr;
  std::strtod(text.c_str(), &end);
  return end != text.c_str() && std::string_view{end}.find_first_not_of(" \t") == std::string_view::npos;
}

}  // namespace

NumberSpec NumberSpec::of(const Parameter& parameter, std::size_t index) {
  const Declaration& declaration = *parameter.declaration;
  return {.unit = parameter.unit,
          .travel = parameter.slider.at(index),
          .valid = declaration.range,
          .scale = declaration.scale,
          .integer = holdsWholeNumbers(declaration.kind),
          .zeroText = std::string{declaration.initial == "0" ? declaration.initialNote : ""},
          .shownUnit = parameter.shownUnit};
}

int NumberSpec::lastPosition() const {
  return integer ? static_cast<int>(std::clamp<double>(travel.max - travel.min, 1, kPositions)) : kPositions;
}

int NumberSpec::positionOf(double value) const {
  if (travel.max <= travel.min) {
    return 0;
  }
  const double inside = std::clamp(value, travel.min, travel.max);
  const double fraction = isLogarithmic(*this) ? std::log(inside / travel.min) / std::log(travel.max / travel.min)
                                               : (inside - travel.min) / (travel.max - travel.min);
  return static_cast<int>(std::lround(fraction * lastPosition()));
}

double NumberSpec::valueAt(int position) const {
  if (position <= 0 || travel.max <= travel.min) {
    return travel.min;
  }
  if (position >= lastPosition()) {
    return travel.max;
  }
  const double fraction = static_cast<double>(position) / lastPosition();
  const double exact = isLogarithmic(*this) ? travel.min * std::pow(travel.max / travel.min, fraction)
                                            : std::lerp(travel.min, travel.max, fraction);
  if (integer) {
    return std::round(exact);
  }
  // Three digits of the value or of the travel, in the unit shown: degrees are no power of ten of a radian.
  const double size = isLogarithmic(*this) ? std::min(exact, travel.max - travel.min) : travel.max - travel.min;
  const double inSi = unitFor(*this, size).inSi;
  const double grain = inSi * std::pow(10.0, std::floor(std::log10(size / inSi)) - 2);
  const double rounded =
      parseQuantity(formatQuantityIn(std::round(exact / grain) * grain, unit, shownUnit, kWrittenDigits), unit);
  return std::clamp(rounded, travel.min, travel.max);
}

std::string NumberSpec::format(double value) const {
  if (value == 0 && !zeroText.empty()) {
    return zeroText;
  }
  if (!shownUnit.empty()) {
    return formatQuantityIn(value, unit, shownUnit, kShownDigits + 1);
  }
  if (value == 0 && unitOnShow(*this, 0).inSi != displayUnitFor(0, unit).inSi) {
    return "0 " + unitOnShow(*this, 0).symbol;
  }
  return integer ? fmt::format("{:.0f}", value) : formatQuantity(value, unit, kShownDigits);
}

double NumberSpec::read(std::string_view text, double shown) const {
  if (!zeroText.empty() && lowerCase(std::string{text}) == zeroText) {
    return 0;
  }
  const double inSi = parseQuantity(text, unit);
  if ((unit.empty() && shownUnit.empty()) || !isBareNumber(std::string{text})) {
    return inSi;
  }
  const double asShown = inSi * unitOnShow(*this, shown).inSi;
  const auto onlySiIsWithin = [&](Range range) {
    return shownUnit.empty() && contains(range, inSi) && !contains(range, asShown);
  };
  const double value = onlySiIsWithin(travel) || onlySiIsWithin(valid) ? inSi : asShown;
  if (!std::isfinite(value)) {
    throw InputError{fmt::format("\"{}\" is too large", text)};
  }
  return value;
}

Value writtenValue(double value, std::string_view unit, std::string_view shownUnit) {
  return unit.empty() ? Value{value} : Value{formatQuantityIn(value, unit, shownUnit, kWrittenDigits)};
}

Value writtenValue(double value, const Parameter& parameter) {
  return writtenValue(value, parameter.unit, parameter.shownUnit);
}

}  // namespace fluxarium::gui
