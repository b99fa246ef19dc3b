#pragma once

class QString;
class QWidget;

namespace fluxarium::gui {

class Captures;
class SeriesTable;
class Session;

// Each returns at once, with its dialog open over `window`, while the run goes on.

void openScreenshotDialog(QWidget* window, Captures& captures);
void openRecordingDialog(QWidget* window, Captures& captures);
/// Offers the formats that the scene's model accepts.
void openExportDialog(QWidget* window, Session& session, const QString& folder);
void openCurvesDialog(QWidget* window, Session& session, const SeriesTable& curves, const QString& folder);
void openRunStepsDialog(QWidget* window, Session& session);

}  // namespace fluxarium::gui
