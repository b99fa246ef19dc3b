#include "render/marks/axes.h"

#include <fmt/core.h>

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "compute/scene/units.h"
#include "render/marks/scale_bar.h"
#include "render/marks/ticks.h"

namespace fluxarium::render {
namespace {

constexpr double kTickLength = 4;
constexpr double kTimeWidth = 112;

/// The part of the domain that is in sight, in the unit that its axes are labelled in.
struct Span {
  explicit Span(const Sheet& sheet) {
    const Box sight = sheet.projection.inSight();
    const Box& domain = sheet.domain;
    unit = displayUnitFor(std::max({-domain.min.x, -domain.min.y, domain.max.x, domain.max.y}), "m");
    box.min = glm::dvec2{std::max(sight.min.x, domain.min.x), std::max(sight.min.y, domain.min.y)} / unit.inSi;
    box.max = glm::dvec2{std::min(sight.max.x, domain.max.x), std::min(sight.max.y, domain.max.y)} / unit.inSi;
    perPixel = 1 / (sheet.projection.pixelsPerMetre() * unit.inSi);
  }

  DisplayUnit unit;
  Box box;
  double perPixel = 0;
};

void paintTicks(QPainter& painter, const Sheet& sheet, const Span& span) {
  const QRectF& field = sheet.field;
  const double line = sheet.hairline();
  const double length = std::round(sheet.pixels(kTickLength)) + line;
  const double gap = sheet.pixels(60) * span.perPixel;
  // A short axis crowds its ticks a little rather than have only one.
  const auto ticksAlong = [&](int axis) {
    return ticksBetween(span.box.min[axis], span.box.max[axis],
                        std::clamp(roundDown(span.box.size()[axis]), 0.6 * gap, gap));
  };
  const QColor rule = sheet.palette().rule;

  for (const Tick& tick : ticksAlong(0)) {
    const double x = sheet.place({tick.value * span.unit.inSi, 0}).x();
    const double left =
        x < field.left() + 0.5 ? field.left() - line : std::min(std::round(x - line / 2), field.right());
    painter.fillRect(QRectF{left, field.bottom(), line, length}, rule);
    writeAt(painter, {x, field.bottom() + sheet.pixels(10)}, Qt::AlignHCenter | Qt::AlignTop,
            QString::fromStdString(tick.label));
  }

  double widest = 0;
  for (const Tick& tick : ticksAlong(1)) {
    const double y = sheet.place({0, tick.value * span.unit.inSi}).y();
    const double top = y > field.bottom() - 0.5 ? field.bottom() : std::round(y - line / 2);
    const QString label = QString::fromStdString(tick.label);
    painter.fillRect(QRectF{field.left() - length, top, length, line}, rule);
    writeAt(painter, {field.left() - sheet.pixels(9), y}, Qt::AlignRight | Qt::AlignVCenter, label);
    widest = std::max(widest, widthOf(painter.font(), label));
  }

  painter.save();
  painter.translate(std::round(std::max(field.left() - widest - sheet.pixels(20), sheet.pixels(11))),
                    std::round(field.center().y()));
  painter.rotate(-90);
  writeAt(painter, {0, 0}, Qt::AlignHCenter, QString::fromStdString("y (" + span.unit.symbol + ")"));
  painter.restore();
}

QFont titleFont(const Sheet& sheet) {
  return sheet.font(14, true);
}

QString fittedTitle(const Sheet& sheet, const std::string& title) {
  return elide(titleFont(sheet), QString::fromStdString(title).simplified(),
               sheet.canvas.width - sheet.stage.left() - sheet.pixels(12));
}

}  // namespace

void paintAxes(QPainter& painter, const Sheet& sheet, const std::string& title) {
  const Palette palette = sheet.palette();
  if (sheet.canvas.detail() != Canvas::Detail::Bare && !sheet.field.isEmpty()) {
    paintBorder(painter, sheet.field, sheet.hairline(), palette.rule);
  }
  if (!sheet.isFull()) {
    return;
  }
  const Canvas::Marks& marks = sheet.canvas.marks;
  if (marks.title) {
    paintTitle(painter, sheet, title);
  }
  double barLeft = sheet.footer().right();
  if (marks.scaleBar) {
    const ScaleBar bar = flatScaleBar(sheet);
    paintScaleBar(painter, sheet, bar, sheet.footer());
    barLeft = scaleBarBounds(sheet, bar, sheet.footer()).left();
  }
  if (sheet.field.isEmpty() || !marks.axes) {
    return;
  }
  painter.setFont(sheet.font(11));
  painter.setPen(palette.faintText);
  const Span span{sheet};
  paintTicks(painter, sheet, span);

  // The axis's name shares the footer with the time and the scale bar, and gives way to them.
  const QString name = QString::fromStdString("x (" + span.unit.symbol + ")");
  const double half = widthOf(painter.font(), name) / 2;
  const double least = sheet.stage.left() + sheet.pixels(kTimeWidth) + half;
  const double most = barLeft - sheet.pixels(12) - half;
  if (least <= most) {
    const double y = sheet.footer().center().y() + sheet.field.bottom() - sheet.stage.bottom();
    writeAt(painter, {std::clamp(sheet.field.center().x(), least, most), y}, Qt::AlignCenter, name);
  }
}

QRectF titleBounds(const Sheet& sheet, const std::string& title) {
  return {sheet.stage.left(), sheet.stage.top() - sheet.pixels(30),
          widthOf(titleFont(sheet), fittedTitle(sheet, title)), sheet.pixels(24)};
}

void paintTitle(QPainter& painter, const Sheet& sheet, const std::string& title) {
  painter.setFont(titleFont(sheet));
  painter.setPen(sheet.palette().text);
  writeAt(painter, sheet.stage.topLeft() - QPointF{0, sheet.pixels(13)}, Qt::AlignLeft, fittedTitle(sheet, title));
}

QRect timeBounds(const Sheet& sheet) {
  if (sheet.canvas.detail() == Canvas::Detail::Bare || !sheet.canvas.marks.time) {
    return {};
  }
  QRectF bounds = sheet.footer();
  bounds.setWidth(sheet.pixels(1.5 * kTimeWidth));
  return bounds.toAlignedRect();
}

std::string timeText(double time, const std::string& unit) {
  const DisplayUnit shown = unit == "s" ? displayUnitFor(std::max(time, 0.0), "s")
                                        : DisplayUnit{unit == "day" ? "days" : unit, unitInSi(unit)};
  if (time <= 0) {
    return "t = 0 " + (unit == "s" ? unit : shown.symbol);
  }
  const double value = time / shown.inSi;
  // Four digits; 9.9996 has them as 10.00.
  const int decimals = std::max(0, 3 - static_cast<int>(std::floor(std::log10(value * 1.00005))));
  return fmt::format("t = {:.{}f} {}", value, decimals, shown.symbol);
}

void paintTime(QPainter& painter, const Sheet& sheet, const std::string& text) {
  painter.setFont(sheet.font(sheet.isFull() ? 13 : 11));
  painter.setPen(sheet.palette().text);
  writeAt(painter, {sheet.footer().left(), sheet.footer().center().y()}, Qt::AlignVCenter,
          QString::fromStdString(text));
}

}  // namespace fluxarium::render
