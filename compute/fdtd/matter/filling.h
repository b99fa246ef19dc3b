#pragma once

#include "compute/fdtd/grid/physics.h"
#include "compute/fdtd/matter/surroundings.h"

namespace fluxarium::fdtd {

/// What the stepping needs to know of one cell.
struct Matter {
  Medium medium;
  std::array<std::vector<PoleStep>, 3> poles;  ///< By axis.

  bool operator==(const Matter&) const = default;
};

/// Lays a setup's objects and ports on its grid, a cell at a time. Cells count from the domain's origin.
///
/// Across an interface the permittivity of a cell is the harmonic mean of its parts, and along it the plain mean. A
/// slanted interface makes that a tensor, whose other terms couple the edges that meet at a node.
class Filling {
public:
  explicit Filling(const Setup& setup);
  Filling(const Filling&) = delete;
  Filling& operator=(const Filling&) = delete;

  /// Those that may bear on a row of cells.
  Objects objectsNear(int j, int k) const;
  /// Also sets `same` to how many cells from this one along x are known to be alike.
  Matter at(glm::ivec3 cell, const Objects& near, int& same) const;
  Matter at(glm::ivec3 cell) const;
  /// Relative, at high frequencies, of the edge along `axis`; zero in metal.
  double permittivity(glm::ivec3 cell, int axis) const;
  /// The topmost object that holds `point`; null if none does.
  const Object* objectAt(glm::dvec3 point) const;

private:
  /// The constants of one edge.
  struct Blend {
    double permittivity = 1;
    double conductivity = 0;
    std::vector<Pole> poles;
  };

  /// Calls `visit(surroundings, window, image)` for each part of the cube of `side` round `center`, all in cells, that
  /// lies within the domain. Over a periodic wall, a part comes from the other side, with the `image` of the centre.
  template <class Visitor>
  void forEachPart(const Objects& near, glm::dvec3 center, double side, const Visitor& visit) const;
  Mixture mixtureAt(const Objects& near, glm::dvec3 center) const;
  Blend blendOf(const Mixture& mixture, int axis) const;
  const Source* portAt(glm::ivec3 cell, int axis) const;
  /// How far along x the first cell is that a port's edges bear on.
  int cellsToPort(glm::ivec3 cell) const;
  /// The cell whose medium a stored one has.
  glm::ivec3 withinWalls(glm::ivec3 cell) const;
  bool isOnWall(glm::ivec3 cell, int axis) const;
  void setEdge(const Blend& blend, glm::ivec3 cell, int axis, Matter& matter) const;
  void fillEdge(const Objects& near, glm::ivec3 cell, int axis, Matter& matter) const;
  void couple(const Objects& near, glm::ivec3 cell, Medium& medium) const;

  Domain domain_;
  std::optional<Cut> straightened_;
  std::vector<Object> objects_;  ///< Topmost first.
  std::vector<Box3> bounds_;     ///< Theirs, in cells.
  std::vector<Source> ports_;
};

}  // namespace fluxarium::fdtd
