#pragma once

#include <string>
#include <string_view>

#include "compute/scene/parameter.h"

namespace fluxarium {

/// `given` in the form that Parameter::value holds. Throws InputError with the cause alone. `dimensions` is the
/// scene's, or 0 for a solver that has only two. Messages give numbers in `shownUnit`, if there is one.
Value checkedValue(const Value& given, const Declaration& declaration, std::string_view unit, int dimensions = 0,
                   std::string_view shownUnit = {});

/// What a key takes, to follow the word "expected": `a length such as "5 mm"`.
std::string describeExpected(const Declaration& declaration, std::string_view unit, int dimensions = 0);

/// "1 mm to 2 m", "at least 1"; empty if there is no limit.
std::string describeRange(Range range, std::string_view unit, int digits = 6, std::string_view shownUnit = {});

}  // namespace fluxarium
