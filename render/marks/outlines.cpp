#include "render/marks/outlines.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <array>

#include "render/oklab.h"

namespace fluxarium::render {
namespace {

using Style = Outline::Style;

struct Inks {
  QColor line;
  QColor halo;  ///< Under a line, for where the field is as bright as the ink.
  QColor metal;
  QColor probe;
};

Inks inksOn(Rgb ground) {
  if (lightnessOf(ground) < 0.6) {
    return {.line = {244, 247, 252}, .halo = {10, 12, 16}, .metal = {128, 136, 150}, .probe = {110, 235, 170}};
  }
  return {.line = {20, 25, 33}, .halo = {255, 255, 255}, .metal = {112, 120, 134}, .probe = {0, 128, 84}};
}

QColor faded(QColor color, float opacity) {
  color.setAlphaF(opacity);
  return color;
}

QPen penOf(const QColor& color, double width) {
  return {color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

QPainterPath pathOf(const Sheet& sheet, const Outline& outline, bool closed) {
  QPolygonF polygon;
  for (const glm::dvec2 point : outline.points) {
    polygon << sheet.place(point);
  }
  QPainterPath path;
  path.addPolygon(polygon);
  if (closed) {
    path.closeSubpath();
  }
  return path;
}

bool isOpaque(Style style) {
  return style == Style::Opaque || style == Style::Driven || style == Style::Floating;
}

QColor paintOf(Style style, const Sheet& sheet, const Inks& inks) {
  if (style == Style::Opaque) {
    return inks.metal;
  }
  return style == Style::Driven ? sheet.palette().drivenBody : sheet.palette().floatingBody;
}

void paintBody(QPainter& painter, const Sheet& sheet, const Inks& inks, const Outline& body,
               std::span<const Outline> later) {
  QPainterPath path = pathOf(sheet, body, true);
  for (const Outline& hole : later) {
    // A translucent body would let a solid one show through, where there is none.
    if (hole.style != Style::Hole && (hole.style != Style::Translucent || !isOpaque(body.style))) {
      continue;
    }
    const QPainterPath cut = pathOf(sheet, hole, true);
    if (cut.controlPointRect().intersects(path.controlPointRect())) {
      path = path.subtracted(cut);
      path.closeSubpath();
    }
  }
  const bool solid = isOpaque(body.style);
  const QColor paint = paintOf(body.style, sheet, inks);
  // A medium that fills the domain has nothing to be told apart from, and a tint would only dull the field.
  const QRectF domain = QRectF{sheet.place(sheet.domain.min), sheet.place(sheet.domain.max)}.normalized();
  const float tint = path.contains(domain.adjusted(1, 1, -1, -1)) ? 0 : 0.09F;
  painter.setCompositionMode(QPainter::CompositionMode_Source);
  painter.fillPath(path, solid ? paint : faded(inks.line, tint));
  painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
  painter.strokePath(path, penOf(solid ? paint.lighter(125) : faded(inks.line, 0.7F), sheet.pixels(1.1)));
}

void paintMarkers(QPainter& painter, const Sheet& sheet, const Inks& inks, const Outline& outline) {
  double radius = sheet.pixels(sheet.isFull() ? 4 : 2.5);
  if (outline.points.size() > 1) {
    // The elements of an array shrink rather than merge.
    const double pitch = QLineF{sheet.place(outline.points[0]), sheet.place(outline.points[1])}.length();
    radius = std::clamp(0.3 * pitch, sheet.pixels(1.2), radius);
  }
  for (const glm::dvec2 point : outline.points) {
    const QPointF at = sheet.place(point);
    QPainterPath mark;
    if (outline.style == Style::Source) {
      mark.addEllipse(at, radius, radius);
      painter.strokePath(mark, penOf(faded(inks.halo, 0.8F), 0.7 * radius));
      painter.fillPath(mark, inks.line);
    } else {
      const QPointF across{1.3 * radius, 0};
      const QPointF down{0, 1.3 * radius};
      mark.addPolygon(QPolygonF{{at - across, at - down, at + across, at + down}});
      mark.closeSubpath();
      painter.strokePath(mark, penOf(faded(inks.halo, 0.8F), 0.95 * radius));
      painter.strokePath(mark, penOf(inks.probe, 0.42 * radius));
    }
  }
}

void paintBoundary(QPainter& painter, const Sheet& sheet, const Inks& inks, const Outline& outline) {
  QPen pen{faded(inks.line, 0.35F), sheet.hairline(), Qt::CustomDashLine, Qt::FlatCap};
  pen.setDashPattern({4, 4});
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);  // Metal hides it and glass does not.
  painter.strokePath(pathOf(sheet, outline, false), pen);
  painter.restore();
}

void paintInstrument(QPainter& painter, const Sheet& sheet, const Inks& inks, const Outline& outline) {
  if (outline.style == Style::SourceLine) {
    const QPainterPath path = pathOf(sheet, outline, false);
    painter.strokePath(path, penOf(faded(inks.halo, 0.6F), sheet.pixels(4)));
    painter.strokePath(path, penOf(inks.line, sheet.pixels(1.8)));
  } else if (outline.style == Style::Monitor) {
    const QPainterPath path = pathOf(sheet, outline, false);
    painter.strokePath(path, penOf(faded(inks.halo, 0.45F), sheet.pixels(2.8)));
    painter.strokePath(path, penOf(faded(inks.probe, 0.85F), sheet.pixels(1.2)));
  } else if (outline.style == Style::Source || outline.style == Style::Probe) {
    paintMarkers(painter, sheet, inks, outline);
  }
}

/// The highest point of an outline that is in sight.
std::optional<QPointF> anchorOf(const Sheet& sheet, const Outline& outline) {
  std::optional<QPointF> anchor;
  for (const glm::dvec2 point : outline.points) {
    const QPointF at = sheet.place(point);
    if (sheet.field.adjusted(-1, -1, 1, 1).contains(at) && (!anchor || at.y() <= anchor->y())) {
      anchor = at;
    }
  }
  return anchor;
}

/// Each name takes the first corner of its marker that is free, and is left out if none is.
void paintNames(QPainter& painter, const Sheet& sheet, const Inks& inks, std::span<const Outline> outlines) {
  painter.setFont(sheet.font(10.5));
  std::vector<QRectF> taken;
  for (const Outline& outline : outlines) {
    const bool named = outline.style == Style::Source || outline.style == Style::SourceLine ||
                       outline.style == Style::Probe || outline.style == Style::Monitor;
    const std::optional<QPointF> anchor = named && !outline.name.empty() ? anchorOf(sheet, outline) : std::nullopt;
    if (!anchor) {
      continue;
    }
    const QString name = elide(painter.font(), QString::fromStdString(outline.name), sheet.pixels(140));
    QRectF tag{0, 0, widthOf(painter.font(), name) + sheet.pixels(10), sheet.pixels(16)};
    const QPointF reach{tag.width() / 2 + sheet.pixels(6), tag.height() / 2 + sheet.pixels(5)};
    for (const QPointF corner : std::array<QPointF, 4>{{{1, -1}, {1, 1}, {-1, -1}, {-1, 1}}}) {
      tag.moveCenter(*anchor + QPointF{corner.x() * reach.x(), corner.y() * reach.y()});
      if (sheet.field.contains(tag) &&
          std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(tag); })) {
        QPainterPath plate;
        plate.addRoundedRect(tag, sheet.pixels(4), sheet.pixels(4));
        painter.fillPath(plate, faded(inks.halo, 0.72F));
        painter.setPen(inks.line);
        writeAt(painter, tag.center(), Qt::AlignCenter, name);
        taken.push_back(tag);
        break;
      }
    }
  }
}

}  // namespace

void paintOutlines(QPainter& painter, const Sheet& sheet, std::span<const Outline> outlines, Rgb ground) {
  const Inks inks = inksOn(ground);
  painter.save();
  painter.setClipRect(sheet.field.toRect());
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    if (isOpaque(outlines[i].style) || outlines[i].style == Style::Translucent) {
      paintBody(painter, sheet, inks, outlines[i], outlines.subspan(i + 1));
    }
  }
  for (const Outline& outline : outlines) {
    if (outline.style == Style::Boundary) {
      paintBoundary(painter, sheet, inks, outline);
    }
  }
  for (const Outline& outline : outlines) {
    paintInstrument(painter, sheet, inks, outline);
  }
  if (sheet.isFull()) {
    paintNames(painter, sheet, inks, outlines);
  }
  painter.restore();
}

}  // namespace fluxarium::render
