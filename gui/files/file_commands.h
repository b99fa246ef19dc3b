#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Fills the File menu.
void addFileCommands(MainWindow& window);

}  // namespace fluxarium::gui
