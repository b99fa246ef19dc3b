#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "compute/reservoir/grid/geometry.h"

namespace fluxarium::reservoir::view {

/// The first and the last cell of a column.
struct ColumnEnds {
  int top = 0;
  int bottom = 0;
};

/// Empty if the column has no cell, or lies outside the grid.
std::optional<ColumnEnds> columnEnds(const Grid& grid, glm::ivec2 column);

/// What lies beyond a cell's side.
enum class Contact {
  None,
  Joined,  ///< The next cell, corner for corner.
  Torn,    ///< The next cell, at other depths.
};

/// `side` is as CellFace's.
Contact contactAt(const Grid& grid, glm::ivec3 index, int side);

/// Where a grid lies in a picture's Space. That has the deck's x and y, and the height for z, all in the deck's unit of
/// length and from the least corner of a box round the cells, so that floats can hold map coordinates.
class Layout {
public:
  Layout(const Grid& grid, double metresInUnit);

  /// `point` has a depth for z, and is in metres.
  glm::dvec3 spaceFromDeck(glm::dvec3 point, double exaggeration = 1) const;
  /// In the Space.
  Corners cornersOfCell(int cell, double exaggeration = 1) const;
  /// The far corner of the box, before exaggeration.
  glm::dvec3 size() const { return size_; }
  double width() const;
  /// Whether I, J and K make a left-handed set in the Space.
  bool isMirrored() const { return mirrored_; }

  double automaticExaggeration() const;
  /// The azimuth and the elevation from which most is seen.
  glm::dvec2 homeAngles() const;

private:
  void measureColumns();
  /// Of the top, for each unit of length along x and y, before exaggeration.
  glm::dvec2 dipOfTop() const;

  const Grid* grid_;
  double metresInUnit_;
  glm::dvec3 origin_{0};
  glm::dvec3 size_{0};
  bool mirrored_ = false;
  glm::dvec2 dip_{0};
  double thickness_ = 0;              ///< Of the mean column.
  std::array<glm::dvec3, 2> step_{};  ///< Across the mean column's top cell, along I and along J.
};

}  // namespace fluxarium::reservoir::view
