#pragma once

#include <QElapsedTimer>
#include <QWidget>

#include <optional>

#include "compute/run/runner.h"

namespace fluxarium::gui {

class Session;

/// The run along a time axis, with its marks, its snapshots and a playhead that can be dragged.
class Track : public QWidget {
public:
  explicit Track(Session& session);

  /// To the nearest mark before or after the present step, or else to that end of the run.
  void goToMark(bool later);
  /// Where the playhead is drawn: under the hand during a drag, and at the goal of a seek.
  double shownTime() const;
  const Landmarks& landmarks() const { return landmarks_; }
  QPoint positionOf(double time) const;
  QPoint positionOf(const Landmarks::Mark& mark) const;

protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  void follow();
  void seek(double time);
  double xOf(double time) const;
  double timeAt(double x) const;
  /// Null if there is none under `point`.
  const Landmarks::Mark* markAt(QPoint point) const;
  QString toolTipAt(QPoint point) const;
  void drawScale(QPainter& painter) const;
  void drawMarks(QPainter& painter) const;

  Session* session_;
  Landmarks landmarks_;
  QElapsedTimer landmarksAge_;
  Instant at_;
  Instant end_;
  double length_ = 0;  ///< Of the axis, s. It holds still during a drag.
  std::optional<double> goal_;
  bool dragging_ = false;
};

}  // namespace fluxarium::gui
