#include "render/marks/legend.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "compute/scene/units.h"
#include "render/cell_colors.h"

namespace fluxarium::render {
namespace {

constexpr double kLongestBar = 400;

DisplayUnit unitOf(const ColorScale& scale) {
  if (!scale.isSi) {
    return {scale.unit};
  }
  return displayUnitFor(std::max(std::abs(scale.base), std::abs(scale.base + scale.top)), scale.unit);
}

std::vector<std::string> unitLines(const ColorScale& scale) {
  if (scale.decibels > 0) {
    std::vector<std::string> lines{"dB re", withSuperscripts(formatQuantity(scale.top, scale.unit, 3))};
    if (scale.base != 0) {
      lines.insert(lines.end(), {"away from", withSuperscripts(formatQuantity(scale.base, scale.unit))});
    }
    return lines;
  }
  return {withSuperscripts(unitOf(scale).symbol)};
}

/// Writes at `size`, or as much smaller as it takes to fit.
void writeHeading(QPainter& painter, const Sheet& sheet, QPointF at, const std::string& words, double size, bool bold) {
  const QString text = QString::fromStdString(words);
  const double room = sheet.canvas.width - at.x() - sheet.pixels(2);
  const double fitting = std::floor(size * room / std::max(1.0, widthOf(sheet.font(size, bold), text)) - 0.5);
  painter.setFont(sheet.font(std::clamp(fitting, 8.0, size), bold));
  writeAt(painter, at, Qt::AlignTop, elide(painter.font(), text, room));
}

void paintBar(QPainter& painter, const QRectF& bar, std::span<const Rgb> colors) {
  const auto rows = static_cast<int>(bar.height());
  for (int row = 0; row < rows; ++row) {
    const double place = 1 - (row + 0.5) / rows;
    const Rgb color = colors[std::lround(place * static_cast<double>(colors.size() - 1))];
    painter.fillRect(QRectF{bar.left(), bar.top() + row, bar.width(), 1}, QColor{color.red, color.green, color.blue});
  }
}

double lineHeightOf(const Sheet& sheet) {
  return sheet.pixels(sheet.isFull() ? 17 : 13);
}

/// Returns where it ends.
double paintScale(QPainter& painter, const Sheet& sheet, const ColorScale& scale, std::span<const Rgb> colors,
                  QPointF at, double lowest) {
  const Palette palette = sheet.palette();
  const bool full = sheet.isFull();
  const double textSize = full ? 11 : 10;
  const double lineHeight = lineHeightOf(sheet);

  painter.setPen(palette.text);
  writeHeading(painter, sheet, at, scale.label, full ? 13 : 10, true);
  painter.setPen(palette.faintText);
  for (const std::string& line : unitLines(scale)) {
    at.ry() += lineHeight;
    writeHeading(painter, sheet, at, line, textSize, false);
  }

  const double line = sheet.hairline();
  const double top = std::round(at.y() + lineHeight + sheet.pixels(full ? 8 : 5));
  const double bottom = std::max(top + 1, std::min(lowest, top + std::round(sheet.pixels(kLongestBar))));
  const QRectF bar{at.x() + line, top, std::round(sheet.pixels(full ? 14 : 8)), bottom - top};
  paintBar(painter, bar, colors);
  paintBorder(painter, bar, line, palette.rule);

  painter.setFont(sheet.font(textSize));
  for (const Tick& tick : legendText(scale, sheet.pixels(full ? 30 : 18) / bar.height()).ticks) {
    const double y = bar.bottom() + line / 2 - tick.value * (bar.height() + line);
    painter.fillRect(QRectF{bar.right(), std::round(y - line / 2), line + std::round(sheet.pixels(3)), line},
                     palette.rule);
    writeAt(painter, {bar.right() + sheet.pixels(8), y}, Qt::AlignVCenter, QString::fromStdString(tick.label));
  }
  return bottom;
}

/// Blue at the left, green at the right and red at the top. Returns where it ends.
double paintTriangle(QPainter& painter, const Sheet& sheet, const std::string& label,
                     const std::array<std::string, 3>& parts, QPointF at) {
  const Palette palette = sheet.palette();
  const bool full = sheet.isFull();
  painter.setPen(palette.text);
  writeHeading(painter, sheet, at, label, full ? 13 : 10, true);

  const int width = qRound(sheet.pixels(full ? 74 : 52));
  const int height = qRound(0.866 * width);
  QImage colors{width, height, QImage::Format_RGB32};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const double red = 1 - (y + 0.5) / height;
      const double green = (x + 0.5) / width - red / 2;
      const Rgb color = mixtureColor({1 - red - green, green, red});
      colors.setPixel(x, y, qRgb(color.red, color.green, color.blue));
    }
  }
  const QRectF box{(at + QPointF{0, 2 * lineHeightOf(sheet)}).toPoint(), colors.size()};
  const std::array corners{box.bottomLeft(), box.bottomRight(), QPointF{box.center().x(), box.top()}};
  painter.setBrushOrigin(box.topLeft());
  painter.setBrush(QBrush{colors});
  painter.setPen(Qt::NoPen);
  painter.drawConvexPolygon(corners.data(), corners.size());

  const QPointF gap{0, sheet.pixels(5)};
  painter.setPen(palette.faintText);
  painter.setFont(sheet.font(full ? 11 : 10));
  writeAt(painter, corners[0] + gap, Qt::AlignTop, QString::fromStdString(parts[0]));
  writeAt(painter, corners[1] + gap, Qt::AlignTop | Qt::AlignRight, QString::fromStdString(parts[1]));
  writeAt(painter, corners[2] - gap, Qt::AlignHCenter, QString::fromStdString(parts[2]));
  return box.bottom() + lineHeightOf(sheet);
}

/// With the gap above it.
double heightOf(const Sheet& sheet, const Key& key) {
  return std::ceil(lineHeightOf(sheet) * static_cast<double>(key.swatches.size() + 2));
}

/// Returns where it ends. An ellipsis stands for the swatches that there is no room for.
double paintKey(QPainter& painter, const Sheet& sheet, const Key& key, QPointF at, double lowest) {
  const Palette palette = sheet.palette();
  const bool full = sheet.isFull();
  const double lineHeight = lineHeightOf(sheet);
  const double side = std::round(sheet.pixels(full ? 11 : 8));
  painter.setPen(palette.text);
  writeHeading(painter, sheet, at, key.label, full ? 13 : 10, true);
  painter.setPen(palette.faintText);

  const auto rows = static_cast<std::size_t>(std::max(2.0, (lowest - at.y()) / lineHeight) - 1);
  const bool cut = key.hasMore || key.swatches.size() > rows;
  const std::size_t shown = std::min(key.swatches.size(), cut ? rows - 1 : rows);
  at.ry() += sheet.pixels(3);
  for (const Swatch& swatch : std::span{key.swatches}.first(shown)) {
    at.ry() += lineHeight;
    painter.fillRect(QRectF{at.x(), std::round(at.y() - sheet.pixels(1)), side, side},
                     QColor{swatch.color.red, swatch.color.green, swatch.color.blue});
    writeHeading(painter, sheet, at + QPointF{1.5 * side, 0}, swatch.label, full ? 11 : 10, false);
  }
  if (cut) {
    at.ry() += lineHeight;
    writeHeading(painter, sheet, at, "\u2026", full ? 11 : 10, false);
  }
  return at.y() + side;
}

}  // namespace

LegendText legendText(const ColorScale& scale, double leastGap) {
  double low = -scale.decibels;
  double high = 0;
  if (scale.decibels <= 0) {
    const double unit = unitOf(scale).inSi;
    high = (scale.base + scale.top) / unit;
    low = scale.isSigned ? -high : scale.base / unit;
  }
  // On a short bar, close ticks are better than a lone zero.
  const double reach = std::min(high - low, std::max(high, -low));
  const double gap = leastGap * (high - low);
  LegendText text{unitLines(scale), scale.inDecades ? ticksInDecades(low, high, gap)
                                                    : ticksBetween(low, high, std::min(gap, roundDown(reach)))};
  for (Tick& tick : text.ticks) {
    tick.value = (tick.value - low) / (high - low);
  }
  return text;
}

QRect legendBounds(const Sheet& sheet) {
  if (sheet.canvas.detail() == Canvas::Detail::Bare || !sheet.canvas.marks.legend) {
    return {};
  }
  const QRectF column{sheet.stage.right(), sheet.stage.top() - sheet.pixels(6), sheet.pixels(140),
                      std::min(sheet.stage.height(), sheet.pixels(kLongestBar + 114)) + sheet.pixels(16)};
  return column.toAlignedRect() & QRect{0, 0, sheet.canvas.width, sheet.canvas.height};
}

void paintLegend(QPainter& painter, const Sheet& sheet, const ColorScale& scale, std::span<const Rgb> colors) {
  QPointF at{sheet.stage.right() + std::round(sheet.pixels(sheet.isFull() ? 20 : 8)), sheet.stage.top()};
  const double bottom = std::min(sheet.stage.bottom(), at.y() + sheet.pixels(kLongestBar + 114));
  // Each part leaves room for those below it.
  double below = 0;
  for (const Key& key : scale.keys) {
    below += heightOf(sheet, key);
  }
  if (scale.hasBar) {
    at.ry() = paintScale(painter, sheet, scale, colors, at, bottom - below) + lineHeightOf(sheet);
  } else if (scale.mixture) {
    at.ry() = paintTriangle(painter, sheet, scale.label, *scale.mixture, at) + lineHeightOf(sheet);
  }
  for (const Key& key : scale.keys) {
    below -= heightOf(sheet, key);
    at.ry() = paintKey(painter, sheet, key, at, bottom - below) + lineHeightOf(sheet);
  }
}

}  // namespace fluxarium::render
