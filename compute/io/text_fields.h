#pragma once

#include <string>
#include <string_view>

namespace fluxarium {

// The fields of text and CSV files. Numbers ignore the locale, and zero and NaN have no sign.

/// Nine significant digits, which tell every float from its neighbours.
void appendFloat(std::string& text, float value);
/// The fewest digits that read back as `value`.
void appendDouble(std::string& text, double value);
/// Twelve significant digits, which hide the rounding of a change of units.
void appendRounded(std::string& text, double value);

/// A column's name, quoted where CSV needs it, and behind an apostrophe if a spreadsheet would run it as a formula.
std::string csvHeading(std::string_view name);

}  // namespace fluxarium
