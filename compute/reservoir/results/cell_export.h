#pragma once

#include <filesystem>

#include "compute/reservoir/case/case.h"
#include "compute/reservoir/results/snapshot.h"

namespace fluxarium::reservoir {

/// Throws InputError unless exportCells knows the extension.
void requireCellFormat(const std::filesystem::path& path);

/// Writes the rock and the fluids of every active cell, as .vtkhdf or .csv.
void exportCells(const std::filesystem::path& path, const Case& deck, const Snapshot& snapshot);

}  // namespace fluxarium::reservoir
