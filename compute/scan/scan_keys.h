#pragma once

#include "compute/scan/carving.h"
#include "compute/scene/file_stamp.h"
#include "compute/scene/solid.h"

// Reading an [[object]] with shape = "map".
namespace fluxarium {

/// Besides `file`, which a solver declares for its other shapes too. The last is for 2-D scenes alone.
std::span<const Declaration* const> scanKeys();

/// All that decides such an object's voxels.
struct ScanShape {
  FileStamp file;
  Carving carving;

  bool operator==(const ScanShape&) const = default;
};

enum class Unseen { Empty, Filled };

ScanShape readScanShape(const Section& section, const Declaration& file, const Box3& domain, int dimensions,
                        Unseen byDefault);
/// Reads the file. Fails unless some voxel is filled.
VoxelMask voxelsOf(const Section& section, const Declaration& file, const ScanShape& shape);
/// Both, for a 3-D scene. While a result is held, the same shape gives the same object.
VoxelsPtr readScanSolid(const Section& section, const Declaration& file, const Box3& domain, Unseen byDefault);

}  // namespace fluxarium
