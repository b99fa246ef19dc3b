#pragma once

namespace fluxarium::gui {

class MainWindow;
class Viewpoints;

// Each returns at once, with its dialog open over `window`, while the run goes on.

void openScreenshotDialog(MainWindow& window, Viewpoints& viewpoints);
void openRecordingDialog(MainWindow& window, Viewpoints& viewpoints);

}  // namespace fluxarium::gui
