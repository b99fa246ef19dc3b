#include "gui/editing/editing.h"

namespace fluxarium::gui {

void addEditing(MainWindow& /*window*/) {}

}  // namespace fluxarium::gui
