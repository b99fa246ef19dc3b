#include "compute/reservoir/view/fields.h"

#include <algorithm>
#include <cmath>

namespace fluxarium::reservoir::view {
namespace {

using Field = ReservoirViewSettings::Field;
using Hue = CellLayer::Hue;

/// A value may pass a round number by this share of a step, as rounding error and compression make it do.
constexpr double kSlack = 0.01;
/// A range is kept while the one that would be chosen afresh is at least this share of it.
constexpr double kLeastFill = 0.5;

FieldStyle saturationStyle(std::string_view label, std::optional<Hue> hue) {
  return {.label = label, .legendNote = "saturation", .hue = hue, .leastSpan = 0.1, .ceiling = 1};
}

/// From 4 to 10 of them make `span`.
double stepFor(double span) {
  const double decade = std::pow(10.0, std::floor(std::log10(span / 4)));
  const double leading = span / 4 / decade;
  if (leading >= 5) {
    return 5 * decade;
  }
  return leading >= 2 ? 2 * decade : decade;
}

Range linearRange(const FieldStyle& style, const Extremes& values) {
  double low = std::clamp<double>(values.least, 0, style.ceiling);
  double high = std::clamp<double>(values.most, low, style.ceiling);
  const double span = std::max({high - low, style.leastSpan, style.leastShare * high});
  if (!(span > 0)) {
    return {};
  }
  low = std::clamp(0.5 * (low + high - span), 0.0, style.ceiling - span);
  high = low + span;
  const double step = stepFor(span);
  return {step * std::floor(low / step + kSlack), step * std::ceil(high / step - kSlack)};
}

}  // namespace

FieldStyle styleOf(Field field, const DeckUnits& units) {
  switch (field) {
    case Field::Pressure:
      return {.label = "Pressure", .unit = units.pressure, .leastShare = 0.004};
    case Field::Water:
      return saturationStyle("Water", Hue::Blue);
    case Field::Oil:
      return saturationStyle("Oil", Hue::Green);
    case Field::Gas:
      return saturationStyle("Gas", Hue::Red);
    case Field::Ternary:
      return saturationStyle("Saturation", std::nullopt);
    case Field::Rs:
      return {.label = "Rs", .unit = units.gasOilRatio, .leastShare = 0.05};
    case Field::Rv:
      return {.label = "Rv", .unit = units.oilGasRatio, .leastShare = 0.05};
    case Field::Density:
      return {.label = "Density", .unit = units.density, .leastShare = 0.02};
    case Field::Permeability:
      return {.label = "Permeability", .unit = units.permeability};
    case Field::Porosity:
      break;
  }
  return {.label = "Porosity", .legendNote = "fraction", .leastSpan = 0.04};
}

bool isOfRock(Field field) {
  return field == Field::Permeability || field == Field::Porosity;
}

Range rangeFor(const FieldStyle& style, const Extremes& values, const std::optional<Range>& before) {
  if (values.least > values.most) {
    return before.value_or(Range{});
  }
  const Range fresh = linearRange(style, values);
  if (!before) {
    return fresh;
  }
  // An end that the values have not passed stays where it is.
  const double slack = kSlack * stepFor(before->high - before->low);
  const Range kept{values.least < before->low - slack ? fresh.low : before->low,
                   values.most > before->high + slack ? fresh.high : before->high};
  return fresh.high - fresh.low >= kLeastFill * (kept.high - kept.low) ? kept : fresh;
}

Range rangeInDecades(std::span<const double> inSi, double unitInSi) {
  std::vector<double> values{inSi.begin(), inSi.end()};
  std::erase_if(values, [](double value) { return !std::isnormal(value) || value < 0; });
  if (values.empty()) {
    return {1, 10};
  }
  const auto decadeAt = [&](std::size_t rank) {
    std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
    return std::log10(values[rank] / unitInSi);
  };
  const std::size_t few = values.size() / 100;
  const double top = std::ceil(decadeAt(values.size() - 1 - few) - kSlack);
  return {std::pow(10.0, std::min(std::floor(decadeAt(few) + kSlack), top - 1)), std::pow(10.0, top)};
}

}  // namespace fluxarium::reservoir::view
