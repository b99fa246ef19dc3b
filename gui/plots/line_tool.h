#pragma once

#include <QWidget>

#include <optional>

#include "compute/run/profile.h"

namespace fluxarium::gui {

class Viewport;

/// The line along which a profile is taken, on a transparent sheet over the view. While it shows, its ends and its
/// middle can be dragged; with the tool in hand, any other drag draws a new one. In 3-D a new line lies in the plane
/// that halves the scene and fills most of the view, and a drag moves a point parallel to that plane.
class LineTool : public QWidget {
  Q_OBJECT

public:
  explicit LineTool(Viewport& view);

  void setInHand(bool inHand) { inHand_ = inHand; }
  /// Shows the line and asks the view for its profile, or stops. If there is none yet, it goes across the middle.
  void setActive(bool active);
  void forgetLine();
  const std::optional<Segment>& line() const { return line_; }

signals:
  /// A drag with the tool in hand has ended.
  void drawn();

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

private:
  enum class Grip { From, To, Middle };

  struct Drag {
    Grip grip = Grip::To;
    bool draws = false;
    std::optional<Segment> before;
    glm::dvec3 start{0};  ///< Where the grip was.
    QPointF offset;       ///< From the pointer to the grip.
  };

  void followFrame();
  void setLine(const std::optional<Segment>& line);
  /// The axis to which the plane that is drawn in is normal.
  int normalAxis() const;
  /// Under `position`, in that plane as it would pass through `anchor`, and within the scene.
  glm::dvec3 pointAt(QPointF position, glm::dvec3 anchor) const;
  glm::dvec3 pointOf(Grip grip) const;
  std::optional<Grip> gripAt(QPointF position) const;
  bool press(QPointF position);
  void dragTo(QPointF position, bool alongAxis);
  void release();
  void strokeWorld(QPainter& painter, glm::dvec3 from, glm::dvec3 to) const;
  void paintPlace(QPainter& painter) const;

  Viewport* view_;
  std::optional<Segment> line_;
  std::optional<Drag> drag_;
  std::optional<double> heightScale_;  ///< Of the frame that the line was drawn in.
  bool active_ = false;
  bool inHand_ = false;
};

}  // namespace fluxarium::gui
