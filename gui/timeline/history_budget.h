#pragma once

#include <cstddef>

class QWidget;

namespace fluxarium::gui {

class Session;

/// Bytes for the timeline's snapshots: what the user chose, or else a share of the machine's memory.
std::size_t historyBudget();
/// Returns at once, with the dialog open over `window`.
void openHistoryBudgetDialog(QWidget* window, Session& session);

}  // namespace fluxarium::gui
