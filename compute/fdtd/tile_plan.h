#pragma once

#include <vector>

#include "compute/fdtd/physics.h"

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
  int siteCount = 0;
};

struct TileSite {
  int cell = 0;  ///< row * kTileSide + column, within the tile.
  int site = 0;
  bool hard = false;
};

/// The grid as tiles whose cores cover it once.
struct TilePlan {
  std::vector<UniformTile> uniform;
  std::vector<GeneralTile> general;
  std::vector<TileSite> sites;
};

/// `grid.media` is in host memory. With `allGeneral` no tile counts as uniform.
TilePlan planTiles(const Grid& grid, const std::vector<Site>& sites, bool allGeneral);

}  // namespace fluxarium::fdtd
