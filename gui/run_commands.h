#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Fills the Run menu with what drives the run, and the tools that act on it.
void addRunCommands(MainWindow& window);

}  // namespace fluxarium::gui
