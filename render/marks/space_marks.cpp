#include "render/marks/space_marks.h"

#include <fmt/core.h>

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <array>

#include "compute/run/cell_layer.h"
#include "compute/scene/units.h"
#include "render/marks/axes.h"
#include "render/marks/legend.h"

namespace fluxarium::render {
namespace {

void veil(QPainter& painter, const Sheet& sheet, const QRectF& box, double rounding = 0) {
  QColor color = sheet.palette().background;
  color.setAlphaF(0.8F);
  QPainterPath plate;
  rounding = std::max(rounding, sheet.pixels(6));
  plate.addRoundedRect(box, rounding, rounding);
  painter.fillPath(plate, color);
}

void paintTriad(QPainter& painter, const Sheet& sheet, const Perspective& perspective) {
  const bool dark = sheet.theme == Theme::Dark;
  const std::array<QColor, 3> inks = dark ? std::array<QColor, 3>{{{240, 120, 112}, {126, 208, 130}, {120, 170, 255}}}
                                          : std::array<QColor, 3>{{{196, 58, 52}, {36, 134, 62}, {42, 98, 208}}};
  const QPointF origin{sheet.pixels(44), sheet.stage.bottom() - sheet.pixels(12)};
  const QPointF reach{sheet.pixels(37), sheet.pixels(37)};
  veil(painter, sheet, {origin - reach, origin + reach}, reach.x());
  std::array axes{0, 1, 2};
  std::ranges::sort(axes, std::greater{}, [&](int axis) { return perspective.axes[2][axis]; });
  painter.setFont(sheet.font(11, true));
  for (const int axis : axes) {
    const QPointF along{perspective.axes[0][axis], -perspective.axes[1][axis]};
    const double length = std::hypot(along.x(), along.y());
    if (length < 0.15) {
      continue;  // It points at the eye.
    }
    const QPointF tip = origin + sheet.pixels(23) * along;
    painter.setPen(QPen{inks.at(axis), sheet.pixels(1.6), Qt::SolidLine, Qt::RoundCap});
    painter.drawLine(origin, tip);
    writeAt(painter, tip + sheet.pixels(8) * along / length - QPointF{0, sheet.pixels(1)}, Qt::AlignCenter,
            QString{QChar{'x' + axis}});
  }
}

/// Returns what it leaves of the footer. It goes above that, where 2-D pictures have their axis, if there is room.
QRectF paintBar(QPainter& painter, const Sheet& sheet, const Footnote& footnote) {
  QRectF footer = sheet.footer();
  if (!footnote.bar || !sheet.isFull() || !sheet.canvas.marks.scaleBar) {
    return footer;
  }
  const double pad = sheet.pixels(7);
  const QRectF row = footer.translated(0, sheet.canvas.marks.axes ? -sheet.pixels(23) : 0);
  const QRectF bounds = scaleBarBounds(sheet, *footnote.bar, row);
  veil(painter, sheet, bounds.adjusted(-pad, 0, pad, 0));
  paintScaleBar(painter, sheet, *footnote.bar, row);
  if (!sheet.canvas.marks.axes) {
    footer.setRight(bounds.left() - 3 * pad);
  }
  return footer;
}

void paintFootnote(QPainter& painter, const Sheet& sheet, const Footnote& footnote, double left) {
  const QRectF footer = paintBar(painter, sheet, footnote);
  QStringList parts;
  for (const std::string& remark : footnote.remarks) {
    parts.append(QString::fromStdString(remark));
  }
  if (sheet.isFull() && sheet.canvas.marks.axes) {
    parts.append(QString::fromStdString("grid " + footnote.pitch));
  }
  if (parts.isEmpty()) {
    return;
  }
  const double pad = sheet.pixels(7);
  painter.setFont(sheet.font(11));
  const QString text = elide(painter.font(), parts.join(QStringLiteral("  \u00b7  ")), footer.right() - left - 2 * pad);
  const double width = widthOf(painter.font(), text);
  veil(painter, sheet, {footer.right() - width - pad, footer.top(), width + 2 * pad, footer.height()});
  painter.setPen(sheet.palette().faintText);
  writeAt(painter, {footer.right(), footer.center().y()}, Qt::AlignRight | Qt::AlignVCenter, text);
}

}  // namespace

Footnote footnoteOf(const Frame& frame, double gridPitch) {
  if (!frame.cells) {
    return {.pitch = formatQuantity(gridPitch, "m")};
  }
  Footnote footnote{fmt::format("{:g} {}", gridPitch, frame.cells->lengthUnit), frame.cells->captions};
  if (frame.cells->exaggeration != 1) {
    footnote.remarks.insert(footnote.remarks.begin(), fmt::format("heights \u00d7{:.4g}", frame.cells->exaggeration));
  }
  return footnote;
}

void paintSpaceMarks(QPainter& painter, const Sheet& sheet, const Perspective& perspective, const std::string& title,
                     const Footnote& footnote, bool hasLegend) {
  if (sheet.canvas.detail() == Canvas::Detail::Bare) {
    return;
  }
  const double pad = sheet.pixels(7);
  const Canvas::Marks& marks = sheet.canvas.marks;
  if (hasLegend && marks.legend) {
    veil(painter, sheet, QRectF{legendBounds(sheet)}.adjusted(sheet.isFull() ? pad : 0, -pad / 2, 2 * pad, 0));
  }
  const QRectF footer = sheet.footer();
  const QRectF clock{footer.left() - pad, footer.top(), sheet.pixels(sheet.isFull() ? 120 : 102), footer.height()};
  if (marks.time) {
    veil(painter, sheet, clock);
  }
  paintFootnote(painter, sheet, footnote, marks.time ? clock.right() : clock.left());
  if (!sheet.isFull()) {
    return;
  }

  if (!title.empty() && marks.title) {
    veil(painter, sheet, titleBounds(sheet, title).adjusted(-pad, 0, pad, 0));
    paintTitle(painter, sheet, title);
  }
  if (marks.axes) {
    paintTriad(painter, sheet, perspective);
  }
}

std::vector<Outline> flatten(const std::vector<Marker>& markers, const Sheet& sheet, const Perspective& perspective) {
  std::vector<Outline> outlines;
  for (const Marker& marker : markers) {
    if (const std::optional<glm::dvec2> pixel = perspective.pixelFromWorld(marker.at)) {
      outlines.push_back(
          {.name = marker.name, .style = Outline::Style::Probe, .points = {sheet.projection.worldFromPixel(*pixel)}});
    }
  }
  return outlines;
}

}  // namespace fluxarium::render
