#pragma once

#include <vector>

#include "compute/fdtd/grid/physics.h"

namespace fluxarium::fdtd {

/// A square of kTileSide cells, halo included, that lies in one medium and holds no absorber, wall or site.
struct alignas(16) UniformTile {
  int i = 0;  ///< Of its first cell.
  int j = 0;
  float keep = 0;
  float drive = 0;
};

/// Any other.
struct alignas(16) GeneralTile {
  int i = 0;
  int j = 0;
  int firstSite = 0;  ///< In TilePlan::sites.
  std::int16_t siteCount = 0;
  bool isCoupled = false;
};

/// The sites of one cell, which follow each other.
struct TileSite {
  static constexpr int kHardShift = 3;
  static constexpr int kSiteShift = 6;

  int cell = 0;  ///< row * kTileSide + column, within the tile.
  int code = 0;  ///< A bit for each array that has a site, a bit for each that is hard, and then the first site.
};

/// Whether the tile whose first cell is (i, j) holds no absorber and no wall.
HOST_DEVICE bool isClearOfEnds(const Grid& grid, int i, int j) {
  return i >= grid.absorbers[0].lowEnd && i + kTileSide <= grid.absorbers[0].highStart &&
         j >= grid.absorbers[1].lowEnd && j + kTileSide <= grid.absorbers[1].highStart;
}

/// The grid as tiles whose cores cover it once.
struct TilePlan {
  std::vector<UniformTile> uniform;
  std::vector<GeneralTile> general;
  std::vector<TileSite> sites;
};

/// `grid.media` is in host memory. With `allGeneral` no tile counts as uniform.
TilePlan planTiles(const Grid& grid, const std::vector<Site>& sites, bool allGeneral);

}  // namespace fluxarium::fdtd
