#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Fills the Help menu.
void addHelpCommands(MainWindow& window);

}  // namespace fluxarium::gui
