#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Adds the commands that show, hide and move between the panels.
void addPanelCommands(MainWindow& window);

}  // namespace fluxarium::gui
