#pragma once

#include <QKeySequence>
#include <QWidget>

#include <functional>
#include <vector>

class QActionGroup;
class QMenu;
class QToolBar;

namespace fluxarium::gui {

class MainWindow;

/// The menus and the tool bar, on one line. Every command is also an action of the window, found by its object name.
class CommandBar : public QWidget {
public:
  enum class Menu { File, Edit, View, Run, Plot, Capture, Help };

  struct Command {
    QString name;
    QString text;
    QString icon;
    QKeySequence shortcut;
    QString help;  ///< For the tooltip and the list of shortcuts.
  };

  explicit CommandBar(MainWindow& window);

  QMenu* menu(Menu which) const { return menus_.at(static_cast<std::size_t>(which)); }
  QAction* add(QMenu* menu, const Command& command, const std::function<void()>& effect);
  /// Makes `action` one of the tools that take over the left button in the view. At most one is in hand.
  void addTool(QAction* action);
  /// Returns whether one was in hand.
  bool putDownTool();
  /// Once every part of the window has added its commands: makes the tool bar.
  void complete();

private:
  QAction* addSwitch(QMenu* menu, const Command& command, QWidget* part);
  void fillViewMenu(QMenu* menu);
  void addAxisViews(QMenu* menu);
  void addStirringTool(QMenu* menu);
  void addFollowSwitch(QMenu* menu);
  void addFlyingTool(QMenu* menu);
  void fillRunMenu(QMenu* menu);
  void fillHelpMenu(QMenu* menu);
  QWidget* makeSpeedControl();
  QToolBar* makeToolBar(const QStringList& names);

  MainWindow* window_;
  QActionGroup* tools_;
  std::vector<QMenu*> menus_;
};

}  // namespace fluxarium::gui
