#pragma once

class QMenu;

namespace fluxarium::gui {

class MainWindow;

/// A command for each scene that can be made of the map in view. It saves both in the user's documents, and opens the
/// scene.
void addScanCommands(MainWindow& window, QMenu* menu);

}  // namespace fluxarium::gui
