#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <vector>

namespace fluxarium::reservoir {

/// A corner-point grid and its rock. z is depth, so it grows downwards. I, J and K count from 0.
///
/// A place is any position in the I, J, K box, numbered with I fastest. A cell is an active place; cells are numbered
/// in the order of their places.
struct Grid {
  glm::ivec3 size{0};
  std::vector<double> pillars;  ///< As COORD: the top and bottom points of each pillar, I fastest.
  std::vector<double> corners;  ///< As ZCORN: the depth of each corner of each place.
  std::vector<int> placeOfCell;
  std::vector<int> cellOfPlace;  ///< -1 where it is inactive.

  // For each cell.
  std::vector<double> depth;  ///< Of its centre.
  std::vector<double> bulkVolume;
  std::vector<double> poreVolume;  ///< At the rock's reference pressure, with NTG and multipliers.
  std::vector<double> porosity;
  std::vector<double> netToGross;
  std::array<std::vector<double>, 3> permeability;  ///< m^2, along I, J and K.
  std::vector<int> pvtRegion;                       ///< Regions count from 0.
  std::vector<int> saturationRegion;
  std::vector<int> rockRegion;
  std::vector<int> equilibrationRegion;

  int cellCount() const { return static_cast<int>(placeOfCell.size()); }
  int placeAt(glm::ivec3 index) const { return index.x + size.x * (index.y + size.y * index.z); }
  glm::ivec3 indexOfPlace(int place) const {
    return {place % size.x, place / size.x % size.y, place / size.x / size.y};
  }
  glm::ivec3 indexOfCell(int cell) const { return indexOfPlace(placeOfCell[cell]); }
};

/// A way between two cells.
struct Face {
  int from = 0;
  int to = 0;
  /// 0, 1 or 2 if `to` lies beyond the side of `from` that faces greater I, J or K, though perhaps in another layer.
  /// -1 if the deck joins the two by name.
  int axis = 0;
  double transmissibility = 0;  ///< m^3
};

}  // namespace fluxarium::reservoir
