#pragma once

#include "compute/mapping/map/snapshot.h"
#include "compute/scan/scan.h"

namespace fluxarium::mapping {

/// The map as rows along x, turned so that `up` becomes z.
Scan scanOf(const Snapshot& map, glm::ivec3 up);

}  // namespace fluxarium::mapping
