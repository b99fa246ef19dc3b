#pragma once

#include <QColor>
#include <QFont>
#include <QPen>

#include <vector>

#include "gui/plots/plot.h"

class QPainter;

namespace fluxarium::gui {

struct ChartStyle {
  /// In the application's theme.
  static ChartStyle onScreen(const QFont& font);
  /// Black on white, with axis titles and with colours that the colour-blind tell apart.
  static ChartStyle onPaper(const QFont& font, int textPixels);

  QColor colorOf(const Curve& curve) const;
  QPen penOf(const Curve& curve) const;
  void drawMarker(QPainter& painter, const Curve& curve, QPointF at) const;
  /// What stands for the curve in a legend: a dot, its dashes or its marker.
  void drawSwatch(QPainter& painter, const Curve& curve, QPointF leftMiddle) const;
  double swatchWidth(const Curve& curve) const;

  bool isPaper = false;
  QFont font;
  QFont smallFont;
  QColor ground;
  QColor text;
  QColor quiet;
  QColor grid;
  QColor accent;
  std::vector<QColor> curves;  ///< A curve with a negative colour has that of the text.
};

}  // namespace fluxarium::gui
