#pragma once

#include <string>
#include <string_view>

#include "compute/scene/parameter.h"

namespace fluxarium::gui {

/// How one number maps to a slider and to text.
struct NumberSpec {
  std::string unit;
  Range travel{0, 1};
  Range valid;
  Scale scale = Scale::Linear;
  bool integer = false;
  /// Shown and typed in place of zero: the `initialNote` of a declaration whose default is 0, such as "none".
  std::string zeroText;
  std::string shownUnit;  ///< See Parameter::shownUnit.

  /// The spec of the number at `index` in the value of `parameter`.
  static NumberSpec of(const Parameter& parameter, std::size_t index = 0);

  /// The slider runs from 0 to this.
  int lastPosition() const;
  /// Values beyond the travel lie at its ends.
  int positionOf(double value) const;
  /// Rounded to a few digits in the unit that is shown.
  double valueAt(int position) const;

  std::string format(double value) const;
  /// Reads what was typed over `shown`. A bare number is in the unit that `shown` is displayed in, unless only its
  /// reading in SI units is within range and there is no `shownUnit`. Throws InputError.
  double read(std::string_view text, double shown) const;
};

/// A number as a person would write it in a scene file: "1.5 GHz", or bare if it has no unit.
Value writtenValue(double value, std::string_view unit, std::string_view shownUnit = {});
Value writtenValue(double value, const Parameter& parameter);

}  // namespace fluxarium::gui
