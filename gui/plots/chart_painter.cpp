#include "gui/plots/chart_painter.h"

#include <QPaintEngine>
#include <QPainter>

#include <algorithm>
#include <cmath>

#include "gui/flat_style.h"
#include "gui/plots/chart_legend.h"
#include "gui/plots/polar_painter.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

using Labels = Ticks::Labels;

constexpr double kMargin = 12;
constexpr double kTickLength = 4;
/// In widths of the chart. A wide or a smooth pen takes the rasteriser many times as long, which only a line that is
/// shorter than these can afford.
constexpr double kLongestWide = 3;
constexpr double kLongestSmooth = 25;

/// The parts of a line that lie between two heights. Qt's SVG writer cannot clip.
std::vector<QPolygonF> clipped(const QPolygonF& line, double top, double bottom) {
  std::vector<QPolygonF> pieces;
  bool isOpen = false;
  for (qsizetype index = 0; index < line.size(); ++index) {
    const QPointF to = line[index];
    const QPointF from = line[std::max<qsizetype>(index - 1, 0)];
    const bool inside = to.y() >= top && to.y() <= bottom;
    const auto cut = [&](QPointF end) {
      const double y = std::clamp(end.y(), top, bottom);
      return QPointF{std::lerp(from.x(), to.x(), (y - from.y()) / (to.y() - from.y())), y};
    };
    const bool crosses = std::isfinite(from.y() + to.y()) && std::min(from.y(), to.y()) <= bottom &&
                         std::max(from.y(), to.y()) >= top && from.y() != to.y();
    if (!isOpen && (inside || crosses)) {
      pieces.push_back(crosses ? QPolygonF{cut(from)} : QPolygonF{});
    }
    if (inside || crosses) {
      pieces.back() << (inside ? to : cut(to));
    }
    isOpen = inside;
  }
  return pieces;
}

double lengthOf(const std::vector<QPolygonF>& pieces) {
  double length = 0;
  for (const QPolygonF& piece : pieces) {
    for (qsizetype index = 1; index < piece.size(); ++index) {
      length += QLineF{piece[index - 1], piece[index]}.length();
    }
  }
  return length;
}

QString titleOf(const Measure& measure, const Ticks& ticks) {
  QString name = toQt(measure.name);
  // "pressure", but not "|H|" or "vx".
  if (name.size() > 2) {
    name[0] = name[0].toUpper();
  }
  return ticks.unit.isEmpty() ? name : name + " (" + ticks.unit + ")";
}

/// The middle of the device's pixel, so that a hairline is sharp.
double snapped(double place, const QPainter& painter) {
  const double scale = painter.device()->devicePixelRatio();
  return (std::floor(place * scale) + 0.5) / scale;
}

}  // namespace

QPointF placeOf(glm::dvec2 point, const Chart& chart, const QRectF& area) {
  return {area.left() + chart.x.shareOf(point.x) * area.width(),
          area.bottom() - chart.y.shareOf(point.y) * area.height()};
}

double ChartPainter::legendWidth(double width) {
  return width - kMargin - 4;
}

ChartPainter::ChartPainter(const Chart& chart, const ChartStyle& style, const QRectF& rect, int legendRows)
    : chart_{&chart}, style_{&style}, rect_{rect}, legendRows_{legendRows} {
  const QFontMetricsF metrics{style.smallFont};
  const double line = std::ceil(metrics.height());
  const double digit = metrics.horizontalAdvance('0');
  const double title = style.isPaper ? line + 6 : 0;
  area_ = rect.adjusted(0, 3 + legendRows * ChartLegend::rowHeight(style) + line / 2, -kMargin - 2, -line - 6 - title);
  area_.setHeight(std::max(area_.height(), 1.0));

  const Measure& value = chart.y.measure;
  const Labels onScreen = value.isSi ? Labels::WithUnit : Labels::Numbers;
  up_ = ticksOf(chart.y, area_.height() / (2 * line), style.isPaper ? Labels::Scaled : onScreen);
  // As wide as labels usually get, or the area would shift with each.
  double widest = metrics.horizontalAdvance(value.isSi && !style.isPaper ? "-500 m" + toQt(value.unit) : "50000");
  for (const Ticks::Tick& tick : up_.all) {
    widest = std::max(widest, metrics.horizontalAdvance(tick.label));
  }
  area_.setLeft(std::min(rect.left() + std::ceil(widest) + kMargin + title, area_.right() - 1));
  const double letters = chart.x.digits() + (style.isPaper ? 4 : 6 + static_cast<double>(chart.x.measure.unit.size()));
  across_ = ticksOf(chart.x, area_.width() / (letters * digit), style.isPaper ? Labels::Scaled : Labels::WithUnit);
}

void ChartPainter::paint(QPainter& painter) const {
  painter.setRenderHint(QPainter::Antialiasing);
  if (chart_->graph.isPolar) {
    const double legend = legendRows_ * ChartLegend::rowHeight(*style_);
    paintPolar(painter, *chart_, *style_, rect_.adjusted(kMargin, legend + 4, -kMargin, -4));
  } else {
    paintSquare(painter);
  }
  ChartLegend{*chart_, *style_, legendWidth(rect_.width()), legendRows_}.paint(painter,
                                                                               rect_.topLeft() + QPointF{kMargin, 3});
}

void ChartPainter::paintSquare(QPainter& painter) const {
  paintGrid(painter);
  paintLabels(painter);
  const std::vector<Curve>& curves = chart_->graph.curves;
  for (const auto kind : {Curve::Kind::Earlier, Curve::Kind::Present, Curve::Kind::Measured}) {
    for (std::size_t index = 0; index < curves.size(); ++index) {
      if (curves[index].kind == kind) {
        paintCurve(painter, curves[index], chart_->lines[index]);
      }
    }
  }
  paintMoments(painter);
  if (style_->isPaper) {
    paintTitles(painter);
  }
}

void ChartPainter::paintGrid(QPainter& painter) const {
  const auto rule = [&](const Ticks::Tick& tick, double place) {
    painter.setPen(QPen{withAlpha(style_->grid, tick.label.isEmpty() ? 0.45F : 1), style_->isPaper ? 0.6 : 0});
    return style_->isPaper ? place : snapped(place, painter);
  };
  for (const Ticks::Tick& tick : across_.all) {
    const double x = rule(tick, placeOf({tick.value, 1}, *chart_, area_).x());
    painter.drawLine(QPointF{x, area_.top()}, QPointF{x, area_.bottom()});
  }
  for (const Ticks::Tick& tick : up_.all) {
    const double y = rule(tick, placeOf({1, tick.value}, *chart_, area_).y());
    painter.drawLine(QPointF{area_.left(), y}, QPointF{area_.right(), y});
  }
}

void ChartPainter::paintLabels(QPainter& painter) const {
  const QFontMetricsF metrics{style_->smallFont};
  painter.setFont(style_->smallFont);
  painter.setPen(QPen{style_->quiet, 0.8});
  double taken = rect_.left();
  for (const Ticks::Tick& tick : across_.all) {
    const double x = placeOf({tick.value, 1}, *chart_, area_).x();
    const double width = metrics.horizontalAdvance(tick.label);
    const double left = std::min(x - width / 2, rect_.right() - width - 2);
    if (!tick.label.isEmpty() && left >= taken) {
      painter.drawText(QPointF{left, area_.bottom() + 4 + metrics.ascent()}, tick.label);
      taken = left + width + 6;
    }
    if (style_->isPaper) {
      painter.drawLine(QLineF{x, area_.bottom(), x, area_.bottom() - kTickLength / (tick.label.isEmpty() ? 2 : 1)});
    }
  }
  taken = rect_.bottom();
  for (const Ticks::Tick& tick : up_.all) {
    const double y = placeOf({1, tick.value}, *chart_, area_).y();
    if (!tick.label.isEmpty() && y <= taken) {
      painter.drawText(QPointF{area_.left() - 6 - metrics.horizontalAdvance(tick.label), y + metrics.capHeight() / 2},
                       tick.label);
      taken = y - metrics.ascent();
    }
    if (style_->isPaper) {
      painter.drawLine(QLineF{area_.left(), y, area_.left() + kTickLength / (tick.label.isEmpty() ? 2 : 1), y});
    }
  }
}

void ChartPainter::paintTitles(QPainter& painter) const {
  const QFontMetricsF metrics{style_->font};
  painter.setFont(style_->font);
  painter.setPen(QPen{style_->text, 0.8, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin});
  painter.drawRect(area_);
  const QString across = titleOf(chart_->x.measure, across_);
  painter.drawText(
      QPointF{area_.center().x() - metrics.horizontalAdvance(across) / 2, rect_.bottom() - 4 - metrics.descent()},
      across);
  const QString up = titleOf(chart_->y.measure, up_);
  painter.save();
  painter.translate(rect_.left() + 4 + metrics.ascent(), area_.center().y() + metrics.horizontalAdvance(up) / 2);
  painter.rotate(-90);
  painter.drawText(QPointF{}, up);
  painter.restore();
}

void ChartPainter::paintCurve(QPainter& painter, const Curve& curve, const Points& points) const {
  QPolygonF line;
  line.reserve(static_cast<qsizetype>(points.size()));
  for (const glm::dvec2 point : points) {
    line << placeOf(point, *chart_, area_);
  }
  const double top = area_.top() - 0.25;
  const double bottom = area_.bottom() + 0.25;
  if (curve.kind == Curve::Kind::Measured || curve.isDotted) {
    for (const QPointF at : line) {
      if (at.y() >= top && at.y() <= bottom) {
        style_->drawMarker(painter, curve, at);
      }
    }
  }
  if (curve.kind == Curve::Kind::Measured) {
    return;
  }
  const std::vector<QPolygonF> pieces = clipped(line, top, bottom);
  const double length = lengthOf(pieces) / area_.width();
  QPen pen = style_->penOf(curve);
  if (length > kLongestSmooth) {
    pen.setStyle(Qt::SolidLine);  // Dashes would be noise.
  }
  if (!style_->isPaper && (length > kLongestWide || chart_->lines.size() > 8)) {
    pen.setWidth(0);
    painter.setRenderHint(QPainter::Antialiasing, length < kLongestSmooth);
  }
  // The rasteriser's time grows as the square of a wide line's crossings.
  const bool inParts = pen.widthF() > 0 && pen.isSolid() && painter.paintEngine()->type() == QPaintEngine::Raster;
  painter.setPen(pen);
  for (const QPolygonF& piece : pieces) {
    if (piece.size() == 1) {
      painter.fillRect(QRectF{piece.front() - QPointF{1.5, 1.5}, QSizeF{3, 3}}, pen.color());
    }
    const qsizetype stride = inParts ? 64 : piece.size();
    for (qsizetype first = 0; first + 1 < piece.size(); first += stride) {
      painter.drawPolyline(&piece[first], static_cast<int>(std::min(stride + 2, piece.size() - first)));
    }
  }
  painter.setRenderHint(QPainter::Antialiasing);
}

void ChartPainter::paintMoments(QPainter& painter) const {
  if (style_->isPaper) {
    return;
  }
  double taken = area_.left();
  for (const double mark : chart_->marks) {
    if (const double x = placeOf({mark, 1}, *chart_, area_).x(); x >= taken && x <= area_.right()) {
      painter.setPen(QPen{withAlpha(style_->quiet, 0.6F), 0, Qt::DotLine});
      painter.drawLine(QLineF{snapped(x, painter), area_.top(), snapped(x, painter), area_.bottom()});
      painter.setPen(Qt::NoPen);
      painter.setBrush(style_->quiet);
      painter.drawPolygon(QPolygonF{{-3, -4}, {3, -4}, {0, 1}}.translated(snapped(x, painter), area_.top()));
      taken = x + 4;
    }
  }
  painter.setBrush(Qt::NoBrush);
  if (!chart_->playhead) {
    return;
  }
  const double x = placeOf({*chart_->playhead, 1}, *chart_, area_).x();
  if (x <= area_.right()) {
    QRectF later = area_.adjusted(0, -2, 2, 2);
    later.setLeft(std::max(x, area_.left()));
    painter.fillRect(later, withAlpha(style_->ground, 0.62F));
  }
  if (x >= area_.left() && x <= area_.right()) {
    painter.setPen(QPen{style_->accent, 1.5});
    painter.drawLine(QLineF{x, area_.top() - 3, x, area_.bottom() + 2});
  }
}

}  // namespace fluxarium::gui
