#pragma once

#include <string>

#include "compute/reservoir/case/tables.h"
#include "compute/reservoir/fluid/packed_tables.h"

namespace fluxarium::reservoir {

/// Throws InputError, which begins with `name`, unless all its points are finite and x rises. It may be empty.
void checkCurve(const Curve& curve, const std::string& name);

/// Its first and last segments go on past its ends, and a single point is a constant. The curve is not empty.
Tangent extrapolate(const Curve& curve, double x);

/// Constant beyond its ends. The curve is not empty.
double interpolate(const Curve& curve, double x);

}  // namespace fluxarium::reservoir
