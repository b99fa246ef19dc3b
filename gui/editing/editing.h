#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Fills the Edit menu, and lets the pointer arrange the scene in the view.
void addEditing(MainWindow& window);

}  // namespace fluxarium::gui
