#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Fills the Capture menu, and adds the viewpoints to the View menu.
void addPictureCommands(MainWindow& window);

}  // namespace fluxarium::gui
