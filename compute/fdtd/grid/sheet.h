#pragma once

#include <vector>

#include "compute/fdtd/grid/domain.h"

namespace fluxarium::fdtd {

/// One of the pairs of E and H that carry power through a face of a block. E lies on the face, and H half a cell to
/// either side of it.
struct Sheet {
  int normal = 0;  ///< An axis.
  int facing = 1;  ///< +1 or -1 along it.
  Component e = Component::Ez;
  glm::ivec3 first{0};  ///< The cells of E.
  glm::ivec3 count{1};

  Component h() const { return partnerOf(e, normal); }
  /// +1 if positive E and H carry power along the axis, or else -1.
  int turn() const { return axisOf(e) == (normal + 1) % 3 ? 1 : -1; }
  std::size_t size() const { return static_cast<std::size_t>(count.x) * count.y * count.z; }
  /// x runs fastest.
  glm::ivec3 cell(std::size_t index) const {
    return first + glm::ivec3{index % count.x, index / count.x % count.y, index / count.x / count.y};
  }
  /// The share of a cell's side that lies in the face: a half on its rim.
  double share(glm::ivec3 at) const {
    const int across = axisOf(h());
    return count[across] > 1 && (at[across] == first[across] || at[across] == first[across] + count[across] - 1) ? 0.5
                                                                                                                 : 1;
  }
};

/// The axis along which a block is flat, or -1 if there is not just one.
int flatAxisOf(const Domain& domain, const Block& block);
/// The face at the high end of `axis` for a `side` of +1, and otherwise that at the low end.
Block faceOf(Block block, int axis, int side);
std::vector<Sheet> sheetsOf(const Domain& domain, const Block& face, int normal, int facing);
/// Of a flat block, facing along its axis; of any other, all its faces, outwards.
std::vector<Sheet> surfaceOf(const Domain& domain, const Block& block);

}  // namespace fluxarium::fdtd
