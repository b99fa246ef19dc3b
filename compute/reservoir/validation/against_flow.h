#pragma once

#include "compute/io/table_file.h"
#include "compute/run/cases.h"

// Compares a run's summary with OPM Flow's, which may go on for longer. Errors are in per cent. Each function throws
// InputError unless the two report on the same days.
namespace fluxarium::reservoir {

/// The oil, gas and water produced by the last report, and the mean pressure at every report; with their curves.
Findings compareField(const Table& ours, const Table& flow);

/// Each well's pressure at every report.
std::vector<Check> compareWellPressures(const Table& ours, const Table& flow);

/// The largest share of its tolerance that any check takes up.
double strainOf(const std::vector<Check>& checks);

}  // namespace fluxarium::reservoir
