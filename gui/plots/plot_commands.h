#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Fills the Plot menu.
void addPlotCommands(MainWindow& window);

}  // namespace fluxarium::gui
