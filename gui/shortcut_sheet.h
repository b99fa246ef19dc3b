#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Lists every shortcut of the window's commands, menu by menu, and the gestures. Returns at once.
void openShortcutSheet(MainWindow& window);

}  // namespace fluxarium::gui
