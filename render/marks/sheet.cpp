#include "render/marks/sheet.h"

#include <QFontMetricsF>
#include <QPainter>
#include <cmath>

namespace fluxarium::render {
namespace {

QRectF rectangleOf(const Box& box) {
  return {QPointF{box.min.x, box.min.y}, QPointF{box.max.x, box.max.y}};
}

QRectF stageFor(const Canvas& canvas, const Projection& projection, const Box& domain) {
  // The domain's size at this zoom, or fitted if that is larger, in the middle of the plot area.
  const Box area = canvas.plotArea();
  const Projection fitted{domain, area, canvas.grain};
  const glm::dvec2 half = 0.5 * domain.size() * std::max(1.0, projection.pixelsPerMetre() / fitted.pixelsPerMetre());
  QRectF stage = rectangleOf(fitted.pixelsOf({domain.center() - half, domain.center() + half}));
  stage |= rectangleOf(projection.pixelsOf(domain));

  // A sliver of a domain still needs room for the furniture.
  QRectF least{0, 0, 280 * canvas.scale, 150 * canvas.scale};
  least.moveCenter(rectangleOf(area).center());
  return (stage | QRectF{least.toRect()}) & rectangleOf(area);
}

}  // namespace

Sheet::Sheet(const Canvas& onCanvas, const Camera& camera, const Box& ofDomain, Theme inTheme)
    : canvas{onCanvas},
      theme{inTheme},
      domain{ofDomain},
      projection{camera.projection(onCanvas, ofDomain)},
      field{rectangleOf(projection.pixelsOf(ofDomain))},
      stage{stageFor(onCanvas, projection, ofDomain)} {}

double Sheet::hairline() const {
  return std::max(1.0, std::floor(canvas.scale + 0.25));
}

QPointF Sheet::place(glm::dvec2 point) const {
  const glm::dvec2 pixel = projection.pixelFromWorld(point);
  return {pixel.x, pixel.y};
}

QFont Sheet::font(double size, bool bold) const {
  // Not the desktop's font: the margins are measured for this one, and a run with no desktop gives the same picture.
  QFont result{QStringLiteral("DejaVu Sans")};
  result.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
  result.setHintingPreference(QFont::PreferVerticalHinting);
  result.setPixelSize(std::max(1, qRound(pixels(size))));
  result.setBold(bold);
  return result;
}

QRectF Sheet::footer() const {
  const double gap = canvas.marks.axes ? 28 : 6;
  return {stage.left(), stage.bottom() + pixels(isFull() ? gap : 2), stage.width(), pixels(isFull() ? 22 : 18)};
}

void writeAt(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text) {
  const QFontMetricsF metrics{painter.font()};
  if (alignment.testFlag(Qt::AlignRight)) {
    anchor.rx() -= metrics.horizontalAdvance(text);
  } else if (alignment.testFlag(Qt::AlignHCenter)) {
    anchor.rx() -= metrics.horizontalAdvance(text) / 2;
  }
  if (alignment.testFlag(Qt::AlignTop)) {
    anchor.ry() += metrics.capHeight();
  } else if (alignment.testFlag(Qt::AlignVCenter)) {
    anchor.ry() += metrics.capHeight() / 2;
  }
  painter.drawText(anchor.toPoint(), text);
}

double widthOf(const QFont& font, const QString& text) {
  return QFontMetricsF{font}.horizontalAdvance(text);
}

QString elide(const QFont& font, const QString& text, double width) {
  return QFontMetricsF{font}.elidedText(text, Qt::ElideRight, width);
}

void paintBorder(QPainter& painter, const QRectF& box, double thickness, const QColor& color) {
  const QRectF outer = box.adjusted(-thickness, -thickness, thickness, thickness);
  painter.fillRect(QRectF{outer.left(), outer.top(), outer.width(), thickness}, color);
  painter.fillRect(QRectF{outer.left(), box.bottom(), outer.width(), thickness}, color);
  painter.fillRect(QRectF{outer.left(), box.top(), thickness, box.height()}, color);
  painter.fillRect(QRectF{box.right(), box.top(), thickness, box.height()}, color);
}

}  // namespace fluxarium::render
