#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Fills the Capture menu.
void addPictureCommands(MainWindow& window);

}  // namespace fluxarium::gui
