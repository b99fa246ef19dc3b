#pragma once

#include "compute/fdtd/grid/domain.h"

namespace fluxarium::fdtd {

/// The cell within the domain that has the same field as another, and whether with the same sign.
struct Image {
  int index = 0;
  float sign = 1;
};

/// For a component at `index` along an axis of `cells` cells that wraps. A magnetic wall mirrors E along it and H
/// across it, and negates the others, which are those that are staggered.
HOST_DEVICE Image imageOf(int index, int cells, Wall wall, bool staggered) {
  if (wall == Wall::Periodic) {
    return {(index + cells) % cells};
  }
  const int shift = staggered ? 1 : 0;
  if (index >= 0 && index + shift <= cells) {
    return {index};
  }
  return {(index < 0 ? 0 : 2 * cells) - index - shift, staggered ? -1.0F : 1.0F};
}

}  // namespace fluxarium::fdtd
