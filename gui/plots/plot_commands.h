#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Fills the Plot menu, and gives the panel its buttons and the view its line tool.
void addPlotCommands(MainWindow& window);

}  // namespace fluxarium::gui
