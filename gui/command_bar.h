#pragma once

#include <QKeySequence>
#include <QWidget>

#include <functional>
#include <vector>

class QActionGroup;
class QMenu;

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

  /// What the mouse or a key does without being a command.
  struct Gesture {
    QString group;
    QString input;
    QString effect;
  };

  struct Tool {
    QAction* action;
    QMenu* choices;  ///< May be null.
  };

  explicit CommandBar(MainWindow& window);

  QMenu* menu(Menu which) const { return menus_.at(static_cast<std::size_t>(which)); }
  const std::vector<QMenu*>& menus() const { return menus_; }
  QAction* add(QMenu* menu, const Command& command, const std::function<void()>& effect);
  /// Makes `action` one of the tools that take over the left button in the view. At most one is in hand. Its button,
  /// called NAMEButton, shows while the action is visible, and has an arrow for `choices` or the action's own menu.
  void addTool(QAction* action, QMenu* choices = nullptr);
  /// Returns whether one was in hand.
  bool putDownTool();
  /// For the list of shortcuts.
  void addGesture(Gesture gesture) { gestures_.push_back(std::move(gesture)); }
  const std::vector<Gesture>& gestures() const { return gestures_; }
  /// Once every part of the window has added its commands: makes the tool bar.
  void complete();

private:
  MainWindow* window_;
  QActionGroup* inHand_;
  std::vector<QMenu*> menus_;
  std::vector<Tool> tools_;
  std::vector<Gesture> gestures_;
};

}  // namespace fluxarium::gui
