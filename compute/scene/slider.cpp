#include "compute/scene/slider.h"

#include <algorithm>
#include <cmath>

namespace fluxarium {
namespace {

/// Half of the largest double, so that a travel's length is finite too.
constexpr double kFarthest = std::numeric_limits<double>::max() / 2;

/// A travel with room on both sides of the numbers from `held.min` to `held.max`.
Range around(Range held, const Declaration& declaration) {
  const double size = std::max(std::abs(held.min), std::abs(held.max));
  if (declaration.scale == Scale::Logarithmic) {
    const double high = held.max > 0 ? held.max : std::min(1.0, declaration.range.max);
    return {(held.min > 0 ? held.min : high) / 10, std::min(high * 10, kFarthest)};
  }
  const double reach = std::min(size > 0 ? 2 * size : 1, kFarthest);
  const bool eitherSign = size == 0 || declaration.kind == Kind::Point;
  return {eitherSign || held.min < 0 ? -reach : 0, eitherSign || held.max > 0 ? reach : 0};
}

/// The part of `travel` that the declaration allows, with the ends of `fallback` for infinite ones. It may be empty.
Range fitted(Range travel, Range fallback, Range held, const Declaration& declaration) {
  travel = {std::max(travel.min, declaration.range.min), std::min(travel.max, declaration.range.max)};
  travel = {std::isfinite(travel.min) ? travel.min : fallback.min,
            std::isfinite(travel.max) ? travel.max : fallback.max};
  if (declaration.scale == Scale::Logarithmic && travel.min <= 0) {
    travel.min = held.min > 0 ? std::min(travel.max * 1e-6, held.min) : travel.max * 1e-6;
  }
  if (holdsWholeNumbers(declaration.kind)) {
    travel = {std::ceil(travel.min), std::floor(travel.max)};
  }
  return travel;
}

Range travelFor(const Declaration& declaration, Range held, const Range* wanted) {
  const Range invented = around(held, declaration);
  const Range declared = declaration.range;
  if (wanted != nullptr) {
    if (const Range travel = fitted(*wanted, invented, held, declaration);
        travel.min < travel.max || (travel.min == travel.max && holdsWholeNumbers(declaration.kind))) {
      return travel;
    }
  }
  return fitted(std::isfinite(declared.max - declared.min) ? declared : invented, invented, held, declaration);
}

}  // namespace

std::vector<Range> slidersFor(const Declaration& declaration, const Value& value, std::span<const Range> wanted) {
  const Range* first = wanted.empty() ? nullptr : &wanted.front();
  if (declaration.kind == Kind::Number || declaration.kind == Kind::Integer) {
    return {travelFor(declaration, {value.number(), value.number()}, first)};
  }
  if (declaration.kind == Kind::Point || declaration.kind == Kind::Interval || holdsWholeNumbers(declaration.kind)) {
    const auto [low, high] = std::ranges::minmax_element(value.list(), {}, &Value::number);
    std::vector<Range> travels(value.list().size());
    for (std::size_t i = 0; i < travels.size(); ++i) {
      travels[i] = travelFor(declaration, {low->number(), high->number()}, i < wanted.size() ? &wanted[i] : first);
    }
    return travels;
  }
  return {};
}

}  // namespace fluxarium
