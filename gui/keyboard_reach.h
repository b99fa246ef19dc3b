#pragma once

#include <QList>

class QMenu;
class QWidget;

namespace fluxarium::gui {

class MainWindow;

/// The controls in `widget` that Tab stops at, in the order in which they are laid out, whenever they were made.
QList<QWidget*> tabStops(QWidget& widget);

/// Moves the focus to the next or the previous stop, and rings it. Returns false if there is none.
bool moveFocus(QWidget& window, bool forwards);

/// Adds the commands that move the focus from panel to panel.
void addFocusCommands(MainWindow& window);

/// Gives each visible item a letter of its own, keeping those that do not clash.
void settleMnemonics(const QMenu& menu);

}  // namespace fluxarium::gui
