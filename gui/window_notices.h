#pragma once

namespace fluxarium::gui {

class MainWindow;

/// Shows what the session, the files, the captures and the tools have to say as notices.
void connectNotices(MainWindow& window);

}  // namespace fluxarium::gui
