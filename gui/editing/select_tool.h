#pragma once

#include <QObject>
#include <QPointF>

#include <optional>

#include "gui/editing/draft.h"

class QActionGroup;
class QKeyEvent;
class QMouseEvent;

namespace fluxarium::gui {

class Handles;
class Viewport;

/// What the pointer does while no tool is in hand: selects pieces, moves them and pulls their grips. A drag that takes
/// hold of nothing is left to the view.
class SelectTool : public QObject {
  Q_OBJECT

public:
  SelectTool(Editor& editor, Viewport& view, const QActionGroup& tools);

signals:
  void menuWanted(QPoint globalPosition);

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  /// What is under the pointer.
  struct Target {
    enum class Part { Body, Grip, Lift };

    std::string path;
    Part part = Part::Body;
    std::size_t grip = 0;
    glm::dvec3 at{0};
    glm::bvec3 axes{false};  ///< None, if a drag is the view's.

    bool isHeld() const { return axes != glm::bvec3{false}; }
  };

  struct Press {
    QPointF position;
    Qt::MouseButton button = Qt::NoButton;
    std::optional<Target> held;
    bool isSecond = false;  ///< Of a double click.
    bool hasMoved = false;
    bool isShifted = false;
    glm::dvec3 by{0};
    // Both as they were when Shift last went up or down.
    glm::dvec3 earlier{0};
    QPointF from;
  };

  bool isFree(Qt::KeyboardModifiers modifiers) const;
  std::optional<Target> handleAt(QPointF position, const Piece& piece) const;
  std::optional<Target> targetAt(QPointF position) const;
  bool press(const QMouseEvent& event);
  bool move(const QMouseEvent& event);
  bool release(const QMouseEvent& event);
  bool pressKey(const QKeyEvent& event);
  void click(const Press& press);
  void drag(QPointF position, bool isShifted);
  void hover(const std::optional<QPointF>& position);
  void redraw();

  Editor* editor_;
  Viewport* view_;
  const QActionGroup* tools_;
  Handles* handles_;
  Draft* draft_;
  std::optional<Press> press_;
  std::optional<Target> hovered_;
  QPointF mouse_;
  bool ownsPointer_ = false;
};

}  // namespace fluxarium::gui
