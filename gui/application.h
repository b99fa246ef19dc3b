#pragma once

#include <memory>

class QApplication;

namespace fluxarium::gui {

/// Connects to the display and checks that it can draw. Throws std::runtime_error, with the cure, if it cannot.
std::unique_ptr<QApplication> makeApplication();

}  // namespace fluxarium::gui
