#pragma once

namespace fluxarium::gui {

class MainWindow;

// Each returns at once, with its dialog open. The file is written off the GUI thread, and a notice follows.

/// What is plotted, as CSV, PNG or SVG.
void openPlotExport(MainWindow& window);
/// Every curve of the present run, as series.csv has them.
void openCurvesExport(MainWindow& window);

}  // namespace fluxarium::gui
