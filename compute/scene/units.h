#pragma once

#include <string>
#include <string_view>

namespace fluxarium {

// A `unit` argument is an SI unit as text: "m", "Hz", "V/m", "S/m", "W/m^2", "rad", "dB", "s/s", or "" for none.

/// Reads "1.5 GHz", "5mm" or a bare number, which is in SI units, as a finite value in `unit`.
/// Throws InputError with the cause alone; the caller says where the text came from.
double parseQuantity(std::string_view text, std::string_view unit);

/// What parseQuantity expects, for a message: `a frequency such as "1.5 GHz"`.
std::string describeQuantity(std::string_view unit);

/// "1.5 GHz": `value` to `digits` significant digits, less trailing zeros, with the prefix that suits it. Angles are
/// shown in degrees. parseQuantity reads the result back.
std::string formatQuantity(double value, std::string_view unit, int digits = 4);

/// "15000 stb/day": `value` in `shownUnit`, with no prefix; or if that is empty, as formatQuantity gives it.
std::string formatQuantityIn(double value, std::string_view unit, std::string_view shownUnit, int digits = 4);

/// How many SI units make one of `unit`, which may be any that parseQuantity reads: 86400 for "day".
double unitInSi(std::string_view unit);

/// The multiple of a unit that formatQuantity would show a value in, such as {"GHz", 1e9}. Axes and legends use it to
/// name the unit once.
struct DisplayUnit {
  std::string symbol;
  double inSi = 1;
};
DisplayUnit displayUnitFor(double value, std::string_view unit);

/// "W/m²" for "W/m^2", for text that is only to be looked at.
std::string withSuperscripts(std::string text);

/// "1.2 GB".
std::string formatBytes(double bytes);

}  // namespace fluxarium
