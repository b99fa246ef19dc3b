#pragma once

#include "compute/sweep/sweep_table.h"
#include "gui/plots/plot.h"

namespace fluxarium::gui {

/// Whether every case has a number for it.
bool canBeAxis(const sweep::SweepColumn& key);

/// A result against a key, with a curve for each combination of the other keys. Against `case` there is one curve.
Plot sweepPlotOf(const sweep::SweepTable& table, std::size_t key, std::size_t result);

}  // namespace fluxarium::gui
