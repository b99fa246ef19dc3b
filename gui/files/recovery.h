#pragma once

class QMenu;

namespace fluxarium::gui {

class MainWindow;

/// Offers what earlier windows have left autosaved, in a notice and in `menu`, and a new start from this window's
/// autosave after a fault of the device.
void addRecovery(MainWindow& window, QMenu* menu);

}  // namespace fluxarium::gui
