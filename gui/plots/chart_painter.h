#pragma once

#include <QRectF>

#include "gui/plots/chart_style.h"

namespace fluxarium::gui {

/// Lays out a chart in a rectangle and draws it, on the screen, on an image or as SVG.
class ChartPainter {
public:
  /// `chart` and `style` must outlive it.
  ChartPainter(const Chart& chart, const ChartStyle& style, const QRectF& rect, int legendRows);

  /// What the axes enclose.
  const QRectF& area() const { return area_; }
  void paint(QPainter& painter) const;

  /// The room that a legend has in a chart of that width.
  static double legendWidth(double width);

private:
  void paintSquare(QPainter& painter) const;
  void paintGrid(QPainter& painter) const;
  void paintLabels(QPainter& painter) const;
  void paintTitles(QPainter& painter) const;
  void paintCurve(QPainter& painter, const Curve& curve, const Points& points) const;
  void paintMoments(QPainter& painter) const;

  const Chart* chart_;
  const ChartStyle* style_;
  QRectF rect_;
  int legendRows_;
  QRectF area_;
  Ticks across_;
  Ticks up_;
};

QPointF placeOf(glm::dvec2 point, const Chart& chart, const QRectF& area);

}  // namespace fluxarium::gui
