#pragma once

#include <QWidget>

#include <vector>

#include "gui/command_bar.h"

class QToolButton;

namespace fluxarium::gui {

/// Buttons for the commonest commands and for every tool, and the playback speed. As room runs out, buttons lose their
/// words, and then the least needed go; the menus have them all.
class ToolBar : public QWidget {
public:
  ToolBar(MainWindow& window, const std::vector<CommandBar::Tool>& tools);

  QSize minimumSizeHint() const override;

protected:
  void resizeEvent(QResizeEvent* event) override;

private:
  /// The crowding at which a button goes, or loses its words.
  enum Crowding { Roomy, Snug, Tight, Cramped, Packed, Never };

  struct Item {
    QToolButton* button;
    Crowding goesAt;
    Crowding wordlessAt;
  };

  /// Does nothing if `action` is null.
  void addButton(QAction* action, Crowding goesAt, Crowding wordlessAt = Roomy, QMenu* choices = nullptr);
  void addRule();
  void fit();

  std::vector<Item> items_;
};

}  // namespace fluxarium::gui
