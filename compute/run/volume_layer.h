#pragma once

#include <vector>

#include "compute/scene/box.h"

namespace fluxarium {

/// The values of a 3-D frame's field, whose FieldLayer has none of its own.
struct VolumeLayer {
  /// Floats in the frame's data, x fastest. The first and the last along each axis lie on the faces of `extent`.
  struct Lattice {
    Box3 extent;
    glm::ivec3 size{0};
    std::size_t offset = 0;  ///< In bytes.

    std::size_t count() const { return static_cast<std::size_t>(size.x) * size.y * size.z; }
  };

  std::vector<Lattice> slices;  ///< At most three, each flat along one axis.
  Lattice haze;                 ///< Empty if there is none.
  double opacity = 0;           ///< Of the haze, from 0 to 1.
};

}  // namespace fluxarium
