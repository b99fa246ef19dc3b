#pragma once

class QString;
class QWidget;

namespace fluxarium::gui {

class Session;

// Each returns at once, with its dialog open over `window`, while the run goes on.

/// Offers the formats that the scene's model accepts.
void openExportDialog(QWidget* window, Session& session, const QString& folder);
void openRunStepsDialog(QWidget* window, Session& session);

}  // namespace fluxarium::gui
