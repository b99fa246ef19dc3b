#include "gui/plots/polar_painter.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr int kRings = 3;
constexpr int kDecibelsARing = 10;

QPointF towards(double angle) {
  return {std::cos(angle), -std::sin(angle)};
}

}  // namespace

void fitPolar(Chart& chart) {
  constexpr double kStep = 5;
  double peak = 0;
  for (const Curve& curve : chart.graph.curves) {
    for (std::size_t row = curve.rows().begin; row < curve.rows().end; ++row) {
      peak = std::max(peak, curve.point(row).y);
    }
  }
  const double top = kStep * std::ceil(peak / kStep);
  chart.x = {{"Angle", "rad"}, {0, kTurn}};
  chart.y = {chart.graph.measure, {top - kRings * kDecibelsARing, top}};
}

void paintPolar(QPainter& painter, const Chart& chart, const ChartStyle& style, const QRectF& room) {
  const QFontMetricsF metrics{style.smallFont};
  const double beside = metrics.horizontalAdvance("180°") + 6;
  const bool isRoomy = room.height() > 14 * metrics.height();
  const double radius =
      std::max(4.0, std::min(room.width() / 2 - beside, room.height() / 2 - (isRoomy ? metrics.height() + 2 : 2)));
  const QPointF center = room.center();
  painter.setFont(style.smallFont);
  painter.setBrush(Qt::NoBrush);
  painter.setPen(QPen{style.grid, style.isPaper ? 0.6 : 1});
  for (int ring = 1; ring <= kRings; ++ring) {
    painter.drawEllipse(center, radius * ring / kRings, radius * ring / kRings);
  }
  for (int spoke = 0; spoke < 12; ++spoke) {
    painter.drawLine(center, center + radius * towards(kTurn * spoke / 12));
  }
  painter.setPen(style.quiet);
  const auto write = [&](QPointF middle, const QString& text) {
    painter.drawText(middle + QPointF{-metrics.horizontalAdvance(text) / 2, metrics.capHeight() / 2}, text);
  };
  for (int degrees = 0; degrees < 360; degrees += isRoomy ? 90 : 180) {
    const double gap = degrees % 180 == 0 ? beside / 2 : metrics.height() / 2 + 2;
    write(center + (radius + gap) * towards(kTurn * degrees / 360), QString::number(degrees) + "°");
  }
  const QString scale = QString::number(chart.y.range.max) + ' ' + toQt(chart.y.measure.unit);
  painter.drawText(center + (radius + 6) * towards(kTurn / 8), scale);
  painter.drawText(center + (radius + 6) * towards(-kTurn / 8) + QPointF{0, metrics.capHeight()},
                   QStringLiteral("%1 dB a ring").arg(kDecibelsARing));
  for (const Curve& curve : chart.graph.curves) {
    QPolygonF line;
    for (std::size_t row = curve.rows().begin; row < curve.rows().end; ++row) {
      const glm::dvec2 point = curve.point(row);
      line << center + radius * std::clamp(chart.y.shareOf(point.y), 0.0, 1.0) * towards(point.x);
    }
    painter.setPen(style.penOf(curve));
    painter.drawPolygon(line);
  }
}

}  // namespace fluxarium::gui
