#pragma once

class QWidget;

namespace fluxarium::gui {

class Captures;

// Each returns at once, with its dialog open over `window`, while the run goes on.

void openScreenshotDialog(QWidget* window, Captures& captures);
void openRecordingDialog(QWidget* window, Captures& captures);

}  // namespace fluxarium::gui
