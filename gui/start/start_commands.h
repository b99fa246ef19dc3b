#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Adds the commands that begin a blank scene, and has the window open what the gallery offers.
void addStartCommands(MainWindow& window);

}  // namespace fluxarium::gui
