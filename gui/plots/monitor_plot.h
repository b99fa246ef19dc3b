#pragma once

#include <QStringList>

#include "compute/run/results.h"
#include "gui/plots/plot.h"

// The panel has one axis along it, so monitors are shown in pages: the spectra and patterns together, and any other by
// itself.
namespace fluxarium::gui {

QStringList monitorPagesOf(const Results& results);

/// What an earlier run's monitors found, and how its curves look.
struct EarlierResults {
  const Results* results = nullptr;
  QString name;
  int pattern = 0;
};

Plot monitorPlotOf(const Results& results, const QString& page, const std::vector<EarlierResults>& earlier);

}  // namespace fluxarium::gui
