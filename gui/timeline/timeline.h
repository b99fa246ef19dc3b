#pragma once

class QWidget;

namespace fluxarium::gui {

class MainWindow;

/// The bar between the view and the plot. Adds its commands to the Run menu.
QWidget* makeTimeline(MainWindow& window);

}  // namespace fluxarium::gui
