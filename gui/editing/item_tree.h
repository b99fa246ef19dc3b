#pragma once

#include <QWidget>

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "gui/editing/scene_item.h"

class QLineEdit;
class QToolButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace fluxarium::gui {

class Editor;

/// The items of a scene, grouped by section. A long tree has a field that narrows it. One item is current even while
/// none is selected, so that its controls stay at hand.
class ItemTree : public QWidget {
  Q_OBJECT

public:
  explicit ItemTree(Editor& editor);

  /// The current item stays, unless it has gone or the scene `isNew` and has other items.
  void showScene(bool isNew);
  const std::optional<SceneItem>& current() const { return current_; }
  /// `add` has a menu, and gets a button; `menu` is the context menu.
  void setCommands(QAction* add, QMenu* menu);
  /// Opens a field over the name of the current item.
  void beginRenaming();
  /// The height at which it shows as many whole rows as fit in `room`.
  int heightWithin(int room) const;

signals:
  /// A person has turned to another item.
  void currentChanged();
  void rowsChanged();

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  void refill(const std::vector<SceneItem>& items);
  void choose(QTreeWidgetItem* row);
  void followSelection();
  void highlight();
  void fold(QTreeWidgetItem* heading);
  void narrow();

  Editor* editor_;
  QLineEdit* search_;
  QToolButton* add_;
  QTreeWidget* tree_;
  std::vector<SceneItem> items_;
  std::map<SceneItem, QTreeWidgetItem*> rows_;
  std::set<QString> folded_;  ///< Sections.
  std::optional<SceneItem> current_;
  bool isChoosing_ = false;  ///< The tree is being told, so what it signals is no news.
};

}  // namespace fluxarium::gui
