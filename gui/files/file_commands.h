#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Fills the File menu, and sets the window watching its files and its loads.
void addFileCommands(MainWindow& window);

}  // namespace fluxarium::gui
