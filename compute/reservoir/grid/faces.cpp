#include "compute/reservoir/grid/faces.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <string>

#include "compute/reservoir/grid/geometry.h"
#include "compute/reservoir/grid/overlap.h"
#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kNone = -1;

/// What a cell's faces need to know of it.
struct Shape {
  std::array<double, 8> depths{};
  /// K d / |d|^2 for each axis, where d leads from the centre to the middle of a side. Its product with a face's area
  /// is the cell's half of the transmissibility.
  std::array<glm::dvec3, 3> conductance{};
  int below = kNone;  ///< The next cell down its column.

  /// The side that faces lesser (0) or greater (1) I or J.
  Side side(int axis, int end) const {
    const int first = end << axis;
    const int second = first + (2 >> axis);
    return {{depths[first], depths[second]}, {depths[first + 4], depths[second + 4]}};
  }
};

std::string nameOf(const Grid& grid, int cell) {
  const glm::ivec3 index = grid.indexOfCell(cell) + 1;
  return "(" + std::to_string(index.x) + ", " + std::to_string(index.y) + ", " + std::to_string(index.z) + ")";
}

Shape shapeOf(const Grid& grid, int cell) {
  const Corners corners = cornersOf(grid, grid.placeOfCell[cell]);
  Shape shape;
  for (int corner = 0; corner < 8; ++corner) {
    shape.depths[corner] = corners[corner].z;
  }
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3 d = spanOf(corners, axis) / 2.0;
    const double squared = glm::dot(d, d);
    if (!std::isfinite(squared)) {
      throw InputError("cell " + nameOf(grid, cell) + " has a corner that is not a finite number");
    }
    const double net = axis < 2 ? grid.netToGross[cell] : 1;
    shape.conductance[axis] = squared > 0 ? d * (grid.permeability[axis][cell] * net / squared) : glm::dvec3{0};
  }
  return shape;
}

class FaceFinder {
public:
  FaceFinder(const Grid& grid, const std::optional<Pinch>& pinch, const std::vector<bool>& takenByMinpv)
      : grid_{grid}, pinch_{pinch}, taken_{takenByMinpv}, layer_{grid.size.x * grid.size.y}, shapes_(grid.cellCount()) {
    std::vector<int> topCell(layer_, kNone);
    for (int cell = grid.cellCount() - 1; cell >= 0; --cell) {
      int& top = topCell[grid.placeOfCell[cell] % layer_];
      shapes_[cell] = shapeOf(grid, cell);
      shapes_[cell].below = top;
      top = cell;
      checkDepths(cell);
    }
    candidate_ = {topCell, topCell};
  }

  std::vector<Face> find() && {
    faces_.reserve(3 * shapes_.size());
    for (int cell = 0; cell < grid_.cellCount(); ++cell) {
      const glm::ivec3 index = grid_.indexOfCell(cell);
      for (int axis = 0; axis < 2; ++axis) {
        if (index[axis] + 1 < grid_.size[axis]) {
          joinSideways(cell, index, axis);
        }
      }
      joinDownwards(cell);
    }
    return std::move(faces_);
  }

private:
  void checkDepths(int cell) const {
    const Shape& shape = shapes_[cell];
    for (int top = 0; top < 4; ++top) {
      if (shape.depths[top + 4] < shape.depths[top]) {
        throw InputError("cell " + nameOf(grid_, cell) + " is inside out: a corner of its bottom lies above its top");
      }
      if (shape.below != kNone && shapes_[shape.below].depths[top] < shape.depths[top + 4]) {
        throw InputError("cell " + nameOf(grid_, cell) + " reaches into cell " + nameOf(grid_, shape.below));
      }
    }
  }

  void joinSideways(int cell, glm::ivec3 index, int axis) {
    glm::ivec3 next{index.x, index.y, 0};
    ++next[axis];
    const Side side = shapes_[cell].side(axis, 1);
    int& candidate = candidate_[axis][grid_.placeAt(next)];
    while (candidate != kNone && shapes_[candidate].side(axis, 0).liesAbove(side)) {
      candidate = shapes_[candidate].below;
    }
    const Pillar first = pillarOf(grid_, next.x, next.y);
    const Pillar second = pillarOf(grid_, index.x + 1, index.y + 1);
    for (int other = candidate; other != kNone; other = shapes_[other].below) {
      const Side otherSide = shapes_[other].side(axis, 0);
      if (side.liesAbove(otherSide)) {
        break;
      }
      if (const auto area = overlapOf(side, otherSide, first, second)) {
        join(cell, other, axis, *area);
      }
    }
  }

  void joinDownwards(int cell) {
    const int other = shapes_[cell].below;
    if (other != kNone && areJoined(cell, other)) {
      const Corners corners = cornersOf(grid_, grid_.placeOfCell[cell]);
      join(cell, other, 2, glm::cross(corners[7] - corners[4], corners[6] - corners[5]) / 2.0);
    }
  }

  bool areJoined(int upper, int lower) const {
    bool touch = true;
    for (int top = 0; top < 4; ++top) {
      touch = touch && shapes_[upper].depths[top + 4] == shapes_[lower].depths[top];
    }
    const int first = grid_.placeOfCell[upper] + layer_;
    const int end = grid_.placeOfCell[lower];
    return (touch && (first == end || pinch_.has_value())) || isBridged(first, end);
  }

  /// Whether flow passes the inactive places from `first` down to just before `end`.
  bool isBridged(int first, int end) const {
    if (taken_.empty()) {
      return false;
    }
    const Pinch pinch = pinch_.value_or(Pinch{.threshold = 0});
    bool anyTaken = false;
    int thick = 0;
    for (int place = first; place < end; place += layer_) {
      if (spanOf(cornersOf(grid_, place), 2).z > pinch.threshold) {
        if (!taken_[place]) {
          return false;
        }
        ++thick;
      }
      anyTaken = anyTaken || taken_[place];
    }
    return anyTaken && (!pinch.noGap || thick <= 1);
  }

  void join(int from, int to, int axis, const glm::dvec3& area) {
    const double near = std::abs(glm::dot(area, shapes_[from].conductance[axis]));
    const double far = std::abs(glm::dot(area, shapes_[to].conductance[axis]));
    faces_.push_back({from, to, axis, near > 0 && far > 0 ? near * far / (near + far) : 0});
  }

  const Grid& grid_;
  std::optional<Pinch> pinch_;
  const std::vector<bool>& taken_;
  int layer_;  ///< Places in a layer.
  std::vector<Shape> shapes_;
  /// For I and J, and for each column: its first cell that the column before it has not yet passed on its way down.
  std::array<std::vector<int>, 2> candidate_;
  std::vector<Face> faces_;
};

}  // namespace

std::vector<Face> findFaces(const Grid& grid, const std::optional<Pinch>& pinch,
                            const std::vector<bool>& takenByMinpv) {
  return FaceFinder{grid, pinch, takenByMinpv}.find();
}

}  // namespace fluxarium::reservoir
