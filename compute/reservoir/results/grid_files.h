#pragma once

#include <filesystem>

#include "compute/reservoir/case/case.h"

// The ECLIPSE files that time does not change.
namespace fluxarium::reservoir {

/// The corners, the active cells, and the pairs of cells that are joined without being neighbours in I, J or K.
void writeEgrid(const std::filesystem::path& path, const Case& deck);

/// The rock, the transmissibilities and the regions.
void writeInit(const std::filesystem::path& path, const Case& deck);

}  // namespace fluxarium::reservoir
