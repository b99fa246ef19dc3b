#include "compute/fdtd/step/tile_plan.h"

#include <algorithm>
#include <map>
#include <optional>

namespace fluxarium::fdtd {
namespace {

std::optional<Medium> soleMedium(const Grid& grid, int i, int j) {
  if (!isClearOfEnds(grid, i, j)) {
    return std::nullopt;
  }
  const Medium medium = grid.media.find(i, j)->medium;
  for (int row = j; row < j + kTileSide; ++row) {
    const Run* run = grid.media.find(i, row);
    if (run->end < i + kTileSide || run->medium != medium) {
      return std::nullopt;
    }
  }
  const bool isIsotropic = medium.keep[0] == medium.keep[1] && medium.drive[0] == medium.drive[1];
  return isIsotropic && !medium.isCoupled() ? std::optional{medium} : std::nullopt;
}

bool holdsCouplings(const Grid& grid, int i, int j) {
  if (grid.layout.polarization == Polarization::TM) {
    return false;
  }
  for (int row = std::max(j, 0); row < std::min(j + kTileSide, grid.layout.ny); ++row) {
    const Run* last = grid.media.find(std::min(i + kTileSide, grid.layout.nx) - 1, row);
    if (std::any_of(grid.media.find(std::max(i, 0), row), last + 1,
                    [](const Run& run) { return run.medium.isCoupled(); })) {
      return true;
    }
  }
  return false;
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
        std::vector<TileSite>& own = result[{y, x}];
        if (own.empty() || own.back().cell != cell) {
          own.push_back({cell, static_cast<int>(index) << TileSite::kSiteShift});
        }
        own.back().code |= (site.hard ? 1 + (1 << TileSite::kHardShift) : 1) << layout.arrayOf(site.component);
      }
    }
  }
  return result;
}

}  // namespace

TilePlan planTiles(const Grid& grid, const std::vector<Site>& sites, bool allGeneral) {
  const auto visited = sitesByTile(grid.layout, sites);
  const int edge = grid.layout.polarization == Polarization::TM ? 2 : 0;
  TilePlan plan;
  for (int y = 0; y < grid.layout.tilesY(); ++y) {
    for (int x = 0; x < grid.layout.tilesX(); ++x) {
      const int i = x * kTileCore - kHalo;
      const int j = y * kTileCore - kHalo;
      if (const auto own = visited.find({y, x}); own != visited.end()) {
        plan.general.push_back({i, j, static_cast<int>(plan.sites.size()),
                                static_cast<std::int16_t>(own->second.size()), holdsCouplings(grid, i, j)});
        plan.sites.insert(plan.sites.end(), own->second.begin(), own->second.end());
      } else if (const auto medium = allGeneral ? std::nullopt : soleMedium(grid, i, j)) {
        plan.uniform.push_back({i, j, medium->keep[edge], medium->drive[edge]});
      } else {
        plan.general.push_back({.i = i, .j = j, .isCoupled = holdsCouplings(grid, i, j)});
      }
    }
  }
  return plan;
}

}  // namespace fluxarium::fdtd
