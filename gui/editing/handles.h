#pragma once

#include <QWidget>

#include <optional>

#include "compute/run/arranging.h"
#include "render/camera.h"

namespace fluxarium::gui {

class Viewport;

/// A clear sheet over the view, with outlines, grips and a label. Screenshots and recordings are drawn without it.
class Handles : public QWidget {
public:
  struct Figure {
    Wires hovered;
    Wires selected;
    Wires proposed;  ///< Where something will be.
    std::vector<Grip> grips;
    std::optional<std::size_t> litGrip;
    std::optional<glm::dvec3> lift;  ///< The foot of the arrow that changes the height.
    bool isLiftLit = false;
    QPointF labelAt;
    QStringList label;
    QString remark;  ///< Under the label, and quieter.
    QString fault;
  };

  explicit Handles(Viewport& view);

  const Figure& figure() const { return figure_; }
  void setFigure(Figure figure);
  /// Where the head of that arrow is; empty if it is out of sight, or points at the eye.
  std::optional<QPointF> liftHead(glm::dvec3 foot) const;

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

private:
  void followCamera();
  void drawWires(QPainter& painter, const Wires& wires, const QPen& pen) const;
  void drawGrips(QPainter& painter) const;
  void drawLabel(QPainter& painter) const;

  const Viewport* view_;
  Figure figure_;
  render::Camera drawnWith_;
};

}  // namespace fluxarium::gui
