#pragma once

#include <QWidget>

#include <span>
#include <vector>

#include "gui/plots/chart_style.h"

namespace fluxarium::gui {

/// A card above the plot's cursor, with each curve's value there and its peak in view. It floats over the window,
/// since the panel may be too low for it.
class ReadOut : public QWidget {
public:
  explicit ReadOut(QWidget* window);

  /// Of the chart `pointed`, and of the others if there is room. It stands on `foot`, a point of the window.
  void read(std::span<const Chart> charts, std::size_t pointed, double x, QPoint foot);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  struct Row {
    Curve curve;
    QString name;
    QString value;
    QString peak;
  };

  std::vector<Row> rows_;  ///< The first is the heading.
  int valueEnd_ = 0;
};

/// The point of `curve` that a cursor at `x` reads. Its y is NaN if there is none.
glm::dvec2 pointRead(const Curve& curve, const Axis& axis, double x);

}  // namespace fluxarium::gui
