#include "compute/reservoir/fluid/curve.h"

#include <algorithm>
#include <cmath>

#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {

void checkCurve(const Curve& curve, const std::string& name) {
  if (curve.x.size() != curve.y.size()) {
    throw InputError{name + " has columns of different lengths"};
  }
  for (std::size_t i = 0; i < curve.x.size(); ++i) {
    if (!std::isfinite(curve.x[i]) || !std::isfinite(curve.y[i])) {
      throw InputError{name + " has a value that is not finite in row " + std::to_string(i + 1)};
    }
    if (i > 0 && curve.x[i] <= curve.x[i - 1]) {
      throw InputError{name + " is out of order, or repeats itself, in row " + std::to_string(i + 1)};
    }
  }
}

Tangent extrapolate(const Curve& curve, double x) {
  if (curve.x.size() == 1) {
    return {curve.y.front(), 0};
  }
  const auto next = std::upper_bound(curve.x.begin() + 1, curve.x.end() - 1, x) - curve.x.begin();
  const double slope = (curve.y[next] - curve.y[next - 1]) / (curve.x[next] - curve.x[next - 1]);
  return Tangent{curve.y[next - 1], slope}.movedBy(x - curve.x[next - 1]);
}

double interpolate(const Curve& curve, double x) {
  return x >= curve.x.back() ? curve.y.back() : extrapolate(curve, std::max(x, curve.x.front())).value;
}

}  // namespace fluxarium::reservoir
