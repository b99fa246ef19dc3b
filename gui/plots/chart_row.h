#pragma once

#include <QPixmap>
#include <QPointer>
#include <QWidget>

#include <map>
#include <optional>
#include <vector>

#include "gui/plots/chart_style.h"
#include "gui/plots/value_axis.h"
#include "gui/plots/zoom.h"

namespace fluxarium::gui {

class ReadOut;

/// A plot's charts side by side, with one x axis and one cursor. The mouse and the keys zoom and pan it.
class ChartRow : public QWidget {
  Q_OBJECT

public:
  ChartRow();

  void setPlot(Plot plot);
  const std::vector<Chart>& charts() const { return charts_; }
  /// What the axes of a chart enclose.
  QRectF areaOf(std::size_t chart) const { return places_.at(chart).area; }
  /// The chart at a point, or the nearest. There must be one.
  std::size_t chartAt(QPointF position) const;

  const Zoom& zoom() const { return zoom_; }
  void setZoom(const Zoom& zoom);
  /// About the cursor, or else the middle.
  void zoomBy(double factor);
  /// The values to come have nothing to do with those so far.
  void forgetValues() { spans_.clear(); }

signals:
  void zoomed();

protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  struct Place {
    QRect rect;
    QRectF area;
    QPixmap picture;  ///< Null until it is first painted.
  };

  struct Drag {
    std::size_t chart = 0;
    bool pans = false;
    QPointF from;
    QPointF to;
  };

  void layOut();
  void chooseValues(Chart& chart);
  void showZoom();
  /// In every chart, about zero where that is in view.
  void zoomValuesBy(double factor);
  /// Where a point lies in a chart, as shares of its axes.
  QPointF sharesOf(QPointF position, std::size_t chart) const;
  /// Empty unless a drag is drawing one. A flat one takes in all the values.
  std::optional<QRectF> box() const;
  /// The sample nearest the pointer, if the pointer is in a chart.
  std::optional<double> cursorX() const;
  void point(std::optional<QPointF> position);
  void paintCursor(QPainter& painter, std::size_t index, double x) const;

  Plot plot_;
  Zoom zoom_;
  ChartStyle style_;
  std::vector<Chart> charts_;
  std::vector<Place> places_;
  int legendRows_ = 1;
  std::map<std::string, ValueAxis> spans_;  ///< By Graph::key.
  std::optional<QPointF> pointer_;
  std::optional<Drag> drag_;
  QPointer<ReadOut> readOut_;
};

}  // namespace fluxarium::gui
