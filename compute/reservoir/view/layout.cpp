#include "compute/reservoir/view/layout.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>
#include <numbers>

namespace fluxarium::reservoir::view {

std::optional<ColumnEnds> columnEnds(const Grid& grid, glm::ivec2 column) {
  if (column.x < 0 || column.y < 0 || column.x >= grid.size.x || column.y >= grid.size.y) {
    return std::nullopt;
  }
  std::optional<ColumnEnds> ends;
  for (int k = 0; k < grid.size.z; ++k) {
    if (const int cell = grid.cellOfPlace[grid.placeAt({column, k})]; cell >= 0) {
      ends = ColumnEnds{ends ? ends->top : cell, cell};
    }
  }
  return ends;
}

Contact contactAt(const Grid& grid, glm::ivec3 index, int side) {
  constexpr double kSameDepth = 1e-6;  // m
  const int axis = side / 2;
  glm::ivec3 next = index;
  next[axis] += side % 2 == 0 ? -1 : 1;
  if (next[axis] < 0 || next[axis] >= grid.size[axis] || grid.cellOfPlace[grid.placeAt(next)] < 0) {
    return Contact::None;
  }
  for (int corner = 0; corner < 8; ++corner) {
    if (((corner >> axis) & 1) == side % 2 &&
        std::abs(grid.corners[cornerSlot(grid.size, index, corner)] -
                 grid.corners[cornerSlot(grid.size, next, corner ^ (1 << axis))]) > kSameDepth) {
      return Contact::Torn;
    }
  }
  return Contact::Joined;
}

Layout::Layout(const Grid& grid, double metresInUnit) : grid_{&grid}, metresInUnit_{metresInUnit} {
  if (grid.cellCount() == 0) {
    return;
  }
  glm::dvec3 least{std::numeric_limits<double>::max()};
  glm::dvec3 most = -least;
  for (const int place : grid.placeOfCell) {
    for (const glm::dvec3& corner : cornersOf(grid, place)) {
      least = glm::min(least, corner);
      most = glm::max(most, corner);
    }
  }
  origin_ = {least.x, least.y, most.z};
  size_ = (most - least) / metresInUnit;
  measureColumns();
  dip_ = dipOfTop();
}

void Layout::measureColumns() {
  int columns = 0;
  double volume = 0;
  for (int j = 0; j < grid_->size.y; ++j) {
    for (int i = 0; i < grid_->size.x; ++i) {
      if (const std::optional<ColumnEnds> ends = columnEnds(*grid_, {i, j})) {
        const Corners top = cornersOfCell(ends->top);
        const Corners bottom = cornersOfCell(ends->bottom);
        const glm::dvec3 down = centerOf(bottom) - centerOf(top) + 0.5 * (spanOf(top, 2) + spanOf(bottom, 2));
        volume += glm::dot(glm::cross(spanOf(top, 0), spanOf(top, 1)), down);
        thickness_ += std::abs(down.z);
        step_[0] += spanOf(top, 0);
        step_[1] += spanOf(top, 1);
        ++columns;
      }
    }
  }
  mirrored_ = volume < 0;
  thickness_ /= columns;
  for (glm::dvec3& step : step_) {
    step /= columns;
  }
}

glm::dvec2 Layout::dipOfTop() const {
  // From column to column, since the cells of a block grid are level however it dips.
  std::array<glm::dvec3, 2> steps{};
  for (int j = 0; j < grid_->size.y; ++j) {
    for (int i = 0; i < grid_->size.x; ++i) {
      const std::optional<ColumnEnds> here = columnEnds(*grid_, {i, j});
      for (int axis = 0; here && axis < 2; ++axis) {
        if (const std::optional<ColumnEnds> next = columnEnds(*grid_, {i + 1 - axis, j + axis})) {
          steps.at(axis) += centerOf(cornersOfCell(next->top)) - centerOf(cornersOfCell(here->top));
        }
      }
    }
  }
  const glm::dvec3 normal = glm::cross(steps[0], steps[1]);
  return normal.z != 0 ? glm::dvec2{normal} / normal.z : glm::dvec2{0};
}

glm::dvec3 Layout::spaceFromDeck(glm::dvec3 point, double exaggeration) const {
  return (point - origin_) / metresInUnit_ * glm::dvec3{1, 1, -exaggeration};
}

Corners Layout::cornersOfCell(int cell, double exaggeration) const {
  Corners corners = cornersOf(*grid_, grid_->placeOfCell[cell]);
  for (glm::dvec3& corner : corners) {
    corner = spaceFromDeck(corner, exaggeration);
  }
  return corners;
}

double Layout::width() const {
  return std::max(size_.x, size_.y);
}

double Layout::automaticExaggeration() const {
  // As shares of the width: what the layers are given, and the most that they may take with their folds and dip.
  const double forLayers = std::clamp(0.05 * grid_->size.z, 0.06, 0.22);
  constexpr double kMostRelief = 0.48;
  const double wanted = width() * std::min(forLayers / thickness_, kMostRelief / size_.z);
  if (!std::isfinite(wanted) || wanted < 1) {
    return 1;
  }
  const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
  for (const double leading : {8.0, 5.0, 4.0, 3.0, 2.0}) {
    if (leading * decade <= wanted) {
      return leading * decade;
    }
  }
  return decade;
}

glm::dvec2 Layout::homeAngles() const {
  constexpr double kSouth = -std::numbers::pi / 2;
  const glm::ivec3 size = grid_->size;
  if ((size.x == 1) != (size.y == 1)) {
    // A cross-section is seen almost face on, with its index rising to the right.
    const glm::dvec3 along = step_[size.x == 1 ? 1 : 0];
    return {std::atan2(along.y, along.x) + kSouth - 0.12, 0.14};
  }
  // From the south-west, unless the top dips away from there.
  constexpr double kAside = 0.55;
  constexpr double kGainThatCounts = 0.08;
  const glm::dvec2 downhill = dip_ * automaticExaggeration();
  const auto facing = [&](double azimuth) { return downhill.x * std::cos(azimuth) + downhill.y * std::sin(azimuth); };
  double best = kSouth - kAside;
  for (const double azimuth : {kSouth + kAside, -kSouth + kAside, -kSouth - kAside}) {
    best = facing(azimuth) > facing(best) + kGainThatCounts ? azimuth : best;
  }
  return {best, 0.52};
}

}  // namespace fluxarium::reservoir::view
