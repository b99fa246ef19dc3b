#pragma once

#include <functional>
#include <vector>

#include "compute/reservoir/case/reports.h"
#include "compute/reservoir/case/well.h"

namespace fluxarium::reservoir {

/// As Reservoir::cellReports.
using CellSource = std::function<std::vector<CellReport>(int first, int count)>;

/// A run at one moment, lent for the length of a call.
struct Snapshot {
  const Conditions* conditions = nullptr;  ///< Those that `field` was found under, so that their wells correspond.
  const FieldReport* field = nullptr;
  CellSource cells;
};

/// Hands `visit` the first cell and the reports of each batch of `count` cells, in order.
void forEachBatch(const CellSource& cells, int count,
                  const std::function<void(int first, const std::vector<CellReport>&)>& visit);

}  // namespace fluxarium::reservoir
