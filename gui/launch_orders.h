#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Sets the run going, to the goal and with the captures that the command line asked for.
void followLaunchOrders(MainWindow& window);

}  // namespace fluxarium::gui
