#pragma once

#include <QObject>
#include <QPointF>

#include <filesystem>
#include <optional>

#include "gui/editing/draft.h"

class QAction;
class QDropEvent;
class QKeyEvent;
class QMenu;
class QMouseEvent;

namespace fluxarium::gui {

class Handles;
class MainWindow;
class Viewport;

/// The Add menu and the wall tool, which draw new pieces in the view, and meshes that are dropped on it.
class AddTool : public QObject {
public:
  /// Adds its commands to `menu`.
  AddTool(MainWindow& window, Editor& editor, QMenu& menu);

  /// Opens the menu of what can be added.
  QAction* action() const { return add_; }
  /// Checked while the wall tool is in hand.
  QAction* wallAction() const { return wall_; }

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  std::optional<Addable> firstOf(Addable::Gesture gesture) const;
  void fillMenu();
  void openMenu();
  void choose(const Addable& addable);
  void takeUp(const std::optional<Addable>& addable);
  void putDown();
  void askForMesh(const Addable& addable);
  void addAt(const Addable& addable, glm::dvec3 point, const std::filesystem::path& file = {});
  bool drop(QDropEvent& event);
  bool press(const QMouseEvent& event);
  bool move(const QMouseEvent& event);
  bool release(const QMouseEvent& event);
  bool pressKey(const QKeyEvent& event);
  void dropDrawing();
  void redraw();

  MainWindow* window_;
  Viewport* view_;
  Editor* editor_;
  Handles* handles_;
  Draft* draft_;
  QMenu* kinds_;
  QAction* add_ = nullptr;
  QAction* wall_ = nullptr;
  QAction* adding_;  ///< Checked while anything but a wall is in hand.
  std::optional<Addable> inHand_;
  std::vector<glm::dvec3> points_;  ///< Of the drawing under way.
  std::optional<Sight> sight_;      ///< Through the first of them.
  bool isPressed_ = false;
  QPointF lastTaken_;  ///< Where the last of `points_` came from.
  QPointF mouse_;
};

}  // namespace fluxarium::gui
