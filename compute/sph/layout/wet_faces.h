#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "compute/sph/layout/space.h"

namespace fluxarium::sph {

/// The way from a point inside a body to the nearest place where liquid can be.
struct WayOut {
  glm::dvec3 normal{0};
  double depth = 0;
};

/// signedDistance, or where that is slow to find, one that errs towards zero.
double quickDistance(const Solid& solid, glm::dvec3 point);

/// The surface that liquid can touch, of one rigid object or of the tank.
class WetFaces {
public:
  /// `reach` bounds the search from a point whose nearest face is buried.
  WetFaces(const Space& space, int object, double reach);

  /// For a point that the body holds: no wet face is nearer than this.
  double leastDepth(glm::dvec3 point);
  /// For a point that the body holds. Empty if no liquid can come near.
  std::optional<WayOut> wayOut(glm::dvec3 point);

private:
  static constexpr int kTileBits = 3;
  enum class Openness : std::uint8_t { Unknown, Open, Closed };
  using Tile = std::array<Openness, 1U << (3 * kTileBits)>;
  using TileKey = std::array<int, 3>;

  /// Fills `ways_` with the ways to each surface that may be wet, nearest first.
  void listWays(glm::dvec3 point);
  void listWaysOutOfObject(glm::dvec3 point);
  void listWaysOutOfTank(glm::dvec3 point);
  bool isWet(glm::dvec3 point, const WayOut& way) const;
  bool isOpen(glm::ivec3 site);
  std::optional<WayOut> search(glm::dvec3 point);
  glm::dvec3 approach(glm::dvec3 open, glm::dvec3 point) const;
  WayOut squared(glm::dvec3 point, WayOut way) const;

  const Space* space_;
  int object_;
  double reach_;
  std::vector<int> carvers_;
  std::vector<glm::ivec3> offsets_;  ///< To the sites within reach, nearest first.
  std::vector<WayOut> ways_;
  glm::dvec3 listedFrom_{0};
  std::map<TileKey, Tile> tiles_;                          ///< What is known of the liquid's lattice.
  std::array<std::pair<TileKey, Tile*>, 64> nearTiles_{};  ///< By the last two bits of each index.
};

}  // namespace fluxarium::sph
