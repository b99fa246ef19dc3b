#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Fills the View menu with what moves the camera, and the theme.
void addViewCommands(MainWindow& window);

}  // namespace fluxarium::gui
