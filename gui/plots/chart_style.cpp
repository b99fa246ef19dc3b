#include "gui/plots/chart_style.h"

#include <QGuiApplication>
#include <QPainter>

#include <array>
#include <cmath>

#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr int kThemeColors = 6;
constexpr double kMarkerRadius = 2.8;

/// Opaque, so that the pieces of a line may overlap.
QColor faded(const QColor& color, const QColor& ground, float share) {
  return QColor::fromRgbF(std::lerp(ground.redF(), color.redF(), share),
                          std::lerp(ground.greenF(), color.greenF(), share),
                          std::lerp(ground.blueF(), color.blueF(), share));
}

}  // namespace

ChartStyle ChartStyle::onScreen(const QFont& font) {
  const QPalette colors = QGuiApplication::palette();
  ChartStyle style{.font = font,
                   .smallFont = font,
                   .ground = colors.alternateBase().color(),
                   .text = colors.text().color(),
                   .quiet = colors.placeholderText().color(),
                   .grid = faded(colors.mid().color(), colors.alternateBase().color(), 0.7F),
                   .accent = colors.highlight().color()};
  style.smallFont.setPointSizeF(font.pointSizeF() * 0.9);
  for (int index = 0; index < kThemeColors; ++index) {
    style.curves.push_back(curveColor(index));
  }
  return style;
}

ChartStyle ChartStyle::onPaper(const QFont& font, int textPixels) {
  QFont sized = font;
  sized.setPixelSize(textPixels);
  sized.setHintingPreference(QFont::PreferNoHinting);
  sized.setStyleStrategy(QFont::NoSubpixelAntialias);
  return {.isPaper = true,
          .font = sized,
          .smallFont = sized,
          .ground = Qt::white,
          .text = Qt::black,
          .quiet = Qt::black,
          .grid = QColor{0xe4e4e4},
          .accent = QColor{0x555555},
          .curves = {QColor{0x0072b2}, QColor{0xd55e00}, QColor{0x009e73}, QColor{0xcc79a7}, QColor{0xe69f00},
                     QColor{0x56b4e9}}};
}

QColor ChartStyle::colorOf(const Curve& curve) const {
  const QColor color = curve.color < 0 ? text : curves[static_cast<std::size_t>(curve.color) % curves.size()];
  return curve.kind == Curve::Kind::Earlier ? faded(color, ground, 0.6F) : color;
}

QPen ChartStyle::penOf(const Curve& curve) const {
  QPen pen{colorOf(curve), isPaper ? 1.2 : 1.5, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin};
  if (curve.kind == Curve::Kind::Earlier) {
    const std::array<QList<qreal>, 4> dashes{{{3.5, 2}, {1, 1.5}, {5, 1.5, 1, 1.5}, {8, 2}}};
    pen.setDashPattern(dashes.at(static_cast<std::size_t>(curve.pattern) % dashes.size()));
  }
  return pen;
}

void ChartStyle::drawMarker(QPainter& painter, const Curve& curve, QPointF at) const {
  constexpr double kR = kMarkerRadius;
  painter.setPen(QPen{faded(colorOf(curve), text, 0.55F), 1});
  painter.setBrush(ground);
  if (curve.pattern % 3 == 0) {
    painter.drawEllipse(at, kR, kR);
  } else if (curve.pattern % 3 == 1) {
    painter.drawRect(QRectF{at.x() - 0.9 * kR, at.y() - 0.9 * kR, 1.8 * kR, 1.8 * kR});
  } else {
    painter.drawPolygon(QPolygonF{{0, -1.3 * kR}, {1.15 * kR, 0.7 * kR}, {-1.15 * kR, 0.7 * kR}}.translated(at));
  }
  painter.setBrush(Qt::NoBrush);
}

double ChartStyle::swatchWidth(const Curve& curve) const {
  return isPaper || curve.kind == Curve::Kind::Earlier ? 20 : 8;
}

void ChartStyle::drawSwatch(QPainter& painter, const Curve& curve, QPointF leftMiddle) const {
  const QPointF middle = leftMiddle + QPointF{swatchWidth(curve) / 2, 0};
  if (curve.kind == Curve::Kind::Measured) {
    drawMarker(painter, curve, middle);
  } else if (isPaper || curve.kind == Curve::Kind::Earlier) {
    painter.setPen(penOf(curve));
    painter.drawLine(leftMiddle, leftMiddle + QPointF{swatchWidth(curve), 0});
  } else {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(curve));
    painter.drawEllipse(middle, 4, 4);
    painter.setBrush(Qt::NoBrush);
  }
}

}  // namespace fluxarium::gui
