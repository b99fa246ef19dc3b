#pragma once

#include "compute/scene/shape.h"

namespace fluxarium {

/// The share of `window` that the shape covers, from 0 to 1. It is exact however thin or small the shape is, but
/// for a ribbon, which is right to about a hundredth.
double coverage(const Shape& shape, const Box& window);

/// By the even-odd rule, wherever its edges cross.
double areaOf(const Polygon& polygon);

}  // namespace fluxarium
