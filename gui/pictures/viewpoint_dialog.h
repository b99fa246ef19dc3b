#pragma once

namespace fluxarium::gui {

class MainWindow;
class Viewpoints;

/// Lists the scene's viewpoints, or brings that list to the front. The window stays usable beside it.
void openViewpointDialog(MainWindow& window, Viewpoints& viewpoints);

}  // namespace fluxarium::gui
