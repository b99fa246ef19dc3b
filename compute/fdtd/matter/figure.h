#pragma once

#include <optional>

#include "compute/fdtd/matter/stencil.h"
#include "compute/scene/solid.h"

namespace fluxarium::fdtd {

/// The region that an object fills. A Shape reaches along z without end, unless it has heights.
struct Figure {
  Solid solid;
  std::optional<Range> heights;
  std::shared_ptr<const Stencil> stencil;  ///< Only its dark part counts. It is stretched over `solid`, which is a Box.

  bool operator==(const Figure& other) const;

  const Shape* shape() const { return std::get_if<Shape>(&solid); }
  const VoxelSolid* voxels() const {
    const auto* own = std::get_if<VoxelsPtr>(&solid);
    return own != nullptr ? own->get() : nullptr;
  }
  /// Whether it is made of pixels or voxels.
  bool isGridded() const { return stencil || voxels() != nullptr; }
  /// If it is a box, with no end along z if it is flat.
  std::optional<Box3> asBox() const;
  Box3 bounds() const;
  /// Across its thinnest part, as far as that is known.
  double thickness() const;

  /// To its surface, negative inside. If it is gridded this is only a bound, and for a stencil zero within `resolution`
  /// of an edge.
  double distance(glm::dvec3 point, double resolution) const;
  /// Whether cover is right for a window of any size, and not just for one so small that the surface is flat in it.
  bool isExact() const { return shape() != nullptr || isGridded() || std::holds_alternative<Box3>(solid); }
  /// The share of `window` that it fills.
  double cover(const Box3& window) const;
  /// Outwards, of the surface within `window`. Zero if there is none.
  glm::dvec3 normal(const Box3& window) const;
  /// Along which `distance` grows; zero midway between two faces.
  glm::dvec3 slope(glm::dvec3 point, double step) const;
};

}  // namespace fluxarium::fdtd
