#pragma once

#include <span>
#include <vector>

#include "compute/scene/parameter.h"

namespace fluxarium {

/// Parameter::slider for a checked value: the `wanted` travels (see ReadOptions), else the declared range, else one
/// around the value. Each is finite, inside the declared range, and positive if the scale is logarithmic.
std::vector<Range> slidersFor(const Declaration& declaration, const Value& value, std::span<const Range> wanted);

}  // namespace fluxarium
