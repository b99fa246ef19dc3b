#pragma once

#include <optional>

#include "compute/scan/scan.h"

namespace fluxarium {

/// How a scan, which has only the skins of things, becomes matter.
struct Carving {
  Box3 region;                   ///< The part that is wanted.
  std::optional<double> height;  ///< If given, only the layer at this z is, whatever the region's.
  std::optional<double> depth;   ///< How far matter reaches into unseen space. Without it, all the way.
  int pinholes = 0;              ///< Holes and cracks of up to this many voxels are closed.
  std::vector<double> ids;       ///< Only matter with one of these counts; if there are none, all does.

  bool operator==(const Carving&) const = default;
};

/// Matter that is added takes the ID of what it was added to. Throws InputError if the region has too many voxels.
VoxelMask carve(const Scan& scan, const Carving& carving);

}  // namespace fluxarium
