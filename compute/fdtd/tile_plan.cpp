#include "compute/fdtd/tile_plan.h"

#include <algorithm>
#include <map>
#include <optional>

namespace fluxarium::fdtd {
namespace {

bool clearOfEnds(const AbsorberAxis& axis, int first) {
  return first >= axis.thickness && first + kTileSide <= axis.cells - axis.thickness;
}

std::optional<Medium> soleMedium(const Grid& grid, int i, int j) {
  if (!clearOfEnds(grid.absorberX, i) || !clearOfEnds(grid.absorberY, j)) {
    return std::nullopt;
  }
  const Medium medium = grid.media.find(i, j)->medium;
  for (int row = j; row < j + kTileSide; ++row) {
    const Run* run = grid.media.find(i, row);
    if (run->end < i + kTileSide || run->medium != medium) {
      return std::nullopt;
    }
  }
  return medium;
}

/// By the tile's row and column. A site in a halo belongs to up to four tiles.
std::map<std::pair<int, int>, std::vector<TileSite>> sitesByTile(const Layout& layout, const std::vector<Site>& sites) {
  const auto firstTile = [](int index) { return std::max(0, index - kHalo) / kTileCore; };
  const auto lastTile = [](int index, int count) { return std::min(count - 1, (index + kHalo) / kTileCore); };
  std::map<std::pair<int, int>, std::vector<TileSite>> result;
  for (std::size_t index = 0; index < sites.size(); ++index) {
    const Site& site = sites[index];
    for (int y = firstTile(site.j); y <= lastTile(site.j, layout.tilesY()); ++y) {
      for (int x = firstTile(site.i); x <= lastTile(site.i, layout.tilesX()); ++x) {
        const int cell = (site.j + kHalo - y * kTileCore) * kTileSide + (site.i + kHalo - x * kTileCore);
        result[{y, x}].push_back({cell, static_cast<int>(index), site.hard});
      }
    }
  }
  return result;
}

}  // namespace

TilePlan planTiles(const Grid& grid, const std::vector<Site>& sites, bool allGeneral) {
  const auto visited = sitesByTile(grid.layout, sites);
  TilePlan plan;
  for (int y = 0; y < grid.layout.tilesY(); ++y) {
    for (int x = 0; x < grid.layout.tilesX(); ++x) {
      const int i = x * kTileCore - kHalo;
      const int j = y * kTileCore - kHalo;
      if (const auto own = visited.find({y, x}); own != visited.end()) {
        plan.general.push_back({i, j, static_cast<int>(plan.sites.size()), static_cast<int>(own->second.size())});
        plan.sites.insert(plan.sites.end(), own->second.begin(), own->second.end());
      } else if (const auto medium = allGeneral ? std::nullopt : soleMedium(grid, i, j)) {
        plan.uniform.push_back({i, j, medium->keep, medium->drive});
      } else {
        plan.general.push_back({i, j});
      }
    }
  }
  return plan;
}

}  // namespace fluxarium::fdtd
