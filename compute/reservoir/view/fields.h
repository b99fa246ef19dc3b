#pragma once

#include <span>
#include <string_view>

#include "compute/reservoir/case/units.h"
#include "compute/reservoir/view/kernels.h"

namespace fluxarium::reservoir::view {

/// How a field is shown.
struct FieldStyle {
  std::string_view label;
  DeckUnit unit;
  std::string_view legendNote;  ///< In place of a unit.
  std::optional<CellLayer::Hue> hue;
  /// The narrowest automatic range, so that rounding error is not painted as a pattern: the greater of a span, and of a
  /// share of the greatest value.
  double leastSpan = 0;
  double leastShare = 0;
  double ceiling = std::numeric_limits<double>::infinity();  ///< That no value can pass.
};

FieldStyle styleOf(ReservoirViewSettings::Field field, const DeckUnits& units);

/// Whether its values stay the same through a run.
bool isOfRock(ReservoirViewSettings::Field field);

/// The round ends of an automatic colour range.
struct Range {
  double low = 0;
  double high = 1;
};

/// A range that holds a field's values. It is the one `before` unless they have left that, or fill little of it.
Range rangeFor(const FieldStyle& style, const Extremes& values, const std::optional<Range>& before);

/// Whole decades that hold all but the few least and greatest of the positive values.
Range rangeInDecades(std::span<const double> inSi, double unitInSi);

}  // namespace fluxarium::reservoir::view
