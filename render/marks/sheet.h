#pragma once

#include <QFont>
#include <QRectF>

#include "render/camera.h"
#include "render/palette.h"

class QPainter;

namespace fluxarium::render {

/// Where the parts of one picture lie, in pixels, and how its furniture is written. Sizes given to it are in the units
/// that Canvas::scale multiplies.
struct Sheet {
  Sheet(const Canvas& onCanvas, const Camera& camera, const Box& ofDomain, Theme inTheme);
  /// For a 3-D picture, which has no flat domain: the field and the stage are the whole plot area.
  Sheet(const Canvas& onCanvas, Theme inTheme) : Sheet{onCanvas, Camera{}, onCanvas.plotArea(), inTheme} {}

  bool operator==(const Sheet&) const = default;

  double pixels(double size) const { return size * canvas.scale; }
  /// A whole number of pixels, so that rules are sharp.
  double hairline() const;
  bool isFull() const { return canvas.detail() == Canvas::Detail::Full; }
  Palette palette() const { return paletteOf(theme, canvas); }
  QPointF place(glm::dvec2 point) const;
  QFont font(double size, bool bold = false) const;
  /// The row under the axes that holds the time and the scale bar.
  QRectF footer() const;

  Canvas canvas;
  Theme theme;
  Box domain;
  Projection projection;
  QRectF field;  ///< The part of the domain that is in sight.
  QRectF stage;  ///< What the title, legend and footer keep to. Unlike `field` it does not shrink as the view moves.
};

/// Writes one line in the painter's font, placed about `anchor` as `alignment` says. Vertical alignment is by the
/// height of capitals.
void writeAt(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text);

double widthOf(const QFont& font, const QString& text);

/// `text`, cut short with an ellipsis if it is wider than `width`.
QString elide(const QFont& font, const QString& text, double width);

/// Draws a rule of `thickness` just outside `box`.
void paintBorder(QPainter& painter, const QRectF& box, double thickness, const QColor& color);

}  // namespace fluxarium::render
