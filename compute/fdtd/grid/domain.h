#pragma once

#include <glm/common.hpp>

#include "compute/fdtd/grid/component.h"
#include "compute/fdtd/grid/constants.h"
#include "compute/scene/box.h"

namespace fluxarium::fdtd {

/// What ends an axis. An absorber lies inside a metal wall.
enum class Wall { Metal, Magnetic, Periodic };

/// The nodes from `low` to `high`, both included. It may be flat along any axis.
struct Block {
  glm::ivec3 low{0};
  glm::ivec3 high{0};

  bool operator==(const Block&) const = default;
};

/// Node (i, j, k) lies at origin + (i, j, k) * cell. A flat domain has one layer of cells, at z = 0.
struct Domain {
  glm::dvec3 origin{0};
  double cell = 0;
  glm::ivec3 cells{0, 0, 1};
  glm::ivec3 absorberCells{0};  ///< At each end of each axis.
  double courant = 0;
  Polarization polarization = Polarization::TM;
  std::array<Wall, 3> walls{};
  Box3 asked;  ///< The scene's bounds, before they were rounded to whole cells.

  int dimensions() const { return dimensionsOf(polarization); }
  bool isFlat() const { return dimensions() == 2; }
  /// 1 along each axis that it has.
  glm::ivec3 axes() const { return {1, 1, isFlat() ? 0 : 1}; }
  double timeStep() const { return courant * cell / kSpeedOfLight; }
  double cellCount() const { return 1.0 * cells.x * cells.y * cells.z; }

  Block whole() const { return {glm::ivec3{0}, cells * axes()}; }
  /// What the absorber leaves, less `clearance` cells next to it.
  Block inner(int clearance = 0) const {
    const glm::ivec3 inset = absorberCells + clearance * glm::sign(absorberCells);
    return {inset, cells * axes() - inset};
  }
  /// The absorber's conductivity over eps0 at `place` cells along `axis`. It grows as the cube of the depth, to
  /// 3.2 / (Z0 dx) at the wall.
  double absorption(int axis, double place) const {
    const int thickness = absorberCells[axis];
    const double depth =
        glm::max(glm::max(thickness - place, place - (cells[axis] - thickness)), 0.0) / glm::max(thickness, 1);
    return thickness > 0 ? 3.2 * kSpeedOfLight / cell * depth * depth * depth : 0;
  }
  Box3 boxOf(const Block& block) const { return {worldFromCells(block.low), worldFromCells(block.high)}; }
  Box3 bounds() const { return boxOf(whole()); }
  Box3 interior() const { return boxOf(inner()); }

  glm::dvec3 worldFromCells(glm::dvec3 place) const { return origin + place * cell; }
  glm::dvec3 cellsFromWorld(glm::dvec3 point) const { return (point - origin) / cell; }
  /// From a cell's node to its `component`, in cells.
  glm::dvec3 offsetOf(Component component) const {
    return 0.5 * glm::dvec3{axes() * glm::ivec3{isStaggered(component, 0), isStaggered(component, 1),
                                                isStaggered(component, 2)}};
  }
  /// Ties go up, whichever way rounding error leans.
  glm::ivec3 nearestNode(glm::dvec3 point) const { return glm::floor(cellsFromWorld(point) + 0.500001); }

  /// An axis that wraps is stored with a cell before it and two after, which are images of cells within.
  bool wraps(int axis) const { return walls.at(axis) != Wall::Metal; }
  glm::ivec3 margin() const { return {wraps(0), wraps(1), wraps(2)}; }
  glm::ivec3 storedCells() const { return cells + 3 * margin(); }
};

inline Box flat(const Box3& box) {
  return {box.min, box.max};
}

}  // namespace fluxarium::fdtd
