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
  /// If it is a box, with no end along z if it is flat.
  std::optional<Box3> asBox() const;
  Box3 bounds() const;
  /// Across its thinnest part, as far as that is known.
  double thickness() const;

  /// To its surface, negative inside. For a stencil it is only a bound, and zero within `resolution` of an edge.
  double distance(glm::dvec3 point, double resolution) const;
  /// Whether cover is right for a window of any size, and not just for one so small that the surface is flat in it.
  bool isExact() const { return shape() != nullptr || std::holds_alternative<Box3>(solid); }
  /// The share of `window` that it fills.
  double cover(const Box3& window) const;
  /// Outwards, of the surface within `window`. Zero if there is none.
  glm::dvec3 normal(const Box3& window) const;
  /// Along which `distance` grows; zero midway between two faces.
  glm::dvec3 slope(glm::dvec3 point, double step) const;
};

}  // namespace fluxarium::fdtd
