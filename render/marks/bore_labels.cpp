#include "render/marks/bore_labels.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "render/cell_colors.h"

namespace fluxarium::render {
namespace {

constexpr double kHeadRadius = 5.5;
constexpr double kPlateHeight = 15;
constexpr double kPadding = 4;
constexpr double kGap = 1.5;
constexpr int kRings = 16;
/// More would hide the picture.
constexpr std::size_t kMostNames = 120;
/// Above the head if there is room, and under it, where the bore is, last of all.
constexpr std::array<QPointF, 9> kWays{
    {{0, -1}, {1, 0}, {-1, 0}, {0.8, -0.8}, {-0.8, -0.8}, {0.4, -1}, {-0.4, -1}, {0.8, 0.8}, {-0.8, 0.8}}};

QFont fontOf(const Sheet& sheet) {
  return sheet.font(10, true);
}

QRectF grown(const QRectF& box, double by) {
  return box.adjusted(-by, -by, by, by);
}

QRectF boxOfHead(const Sheet& sheet, QPointF head) {
  return grown({head, head}, sheet.pixels(kHeadRadius));
}

QSizeF sizeOfPlate(const Sheet& sheet, const std::string& name) {
  return {std::ceil(widthOf(fontOf(sheet), QString::fromStdString(name)) + sheet.pixels(2 * kPadding)),
          std::round(sheet.pixels(kPlateHeight))};
}

/// From a head to the nearest point of its plate.
QLineF leaderOf(QPointF head, const QRectF& plate) {
  return {head, {std::clamp(head.x(), plate.left(), plate.right()), std::clamp(head.y(), plate.top(), plate.bottom())}};
}

bool crosses(const QLineF& line, const QRectF& box) {
  return line.intersects({box.topLeft(), box.bottomRight()}, nullptr) == QLineF::BoundedIntersection ||
         line.intersects({box.topRight(), box.bottomLeft()}, nullptr) == QLineF::BoundedIntersection;
}

/// Gives `label` a plate `ring` rows from its head, if there is room. A `tidy` one keeps leaders clear of the rest.
void place(const Sheet& sheet, const std::vector<BoreLabel>& labels, QSizeF size, int ring, bool tidy,
           BoreLabel& label) {
  const QRectF room = sheet.stage.adjusted(-sheet.stage.left(), -sheet.pixels(6), 0, 0);
  const double away = sheet.pixels(kHeadRadius + 2 * kGap + ring * kPlateHeight * 0.6);
  for (const QPointF way : kWays) {
    const QPointF center =
        label.head + QPointF{way.x() * (away + size.width() / 2), way.y() * (away + size.height() / 2)};
    const QRectF plate{(center - QPointF{size.width(), size.height()} / 2).toPoint(), size};
    const QRectF withGap = grown(plate, sheet.pixels(kGap));
    const QLineF leader = leaderOf(label.head, plate);
    const auto isInTheWay = [&](const BoreLabel& other) {
      const QRectF head = boxOfHead(sheet, other.head);
      if (head.intersects(withGap) || other.plate.intersects(withGap)) {
        return true;
      }
      if (!tidy || &other == &label) {
        return false;
      }
      return crosses(leader, head) || (!other.plate.isEmpty() && (crosses(leader, other.plate) ||
                                                                  crosses(leaderOf(other.head, other.plate), withGap)));
    };
    if (room.contains(plate) && std::ranges::none_of(labels, isInTheWay)) {
      label.plate = plate;
      return;
    }
  }
}

QColor inkOf(const BoreLabel& label) {
  const Rgb color = boreColor(label.style);
  return {color.red, color.green, color.blue};
}

void paintHead(QPainter& painter, const Sheet& sheet, const BoreLabel& label) {
  const double radius = sheet.pixels(kHeadRadius);
  const bool closed = label.style == Bore::Style::Closed;
  const bool hollow = closed || label.idle;
  painter.setPen(hollow ? QPen{inkOf(label), sheet.pixels(1.6)} : QPen{QColor{16, 19, 24}, sheet.pixels(1)});
  painter.setBrush(hollow ? sheet.palette().background : inkOf(label));
  if (closed) {
    painter.drawEllipse(label.head, 0.7 * radius, 0.7 * radius);
    return;
  }
  const double down = label.style == Bore::Style::Outflow ? -radius : radius;
  const std::array corners{label.head + QPointF{0, down}, label.head + QPointF{radius, -0.8 * down},
                           label.head + QPointF{-radius, -0.8 * down}};
  painter.drawConvexPolygon(corners.data(), corners.size());
}

}  // namespace

std::vector<BoreLabel> placeBoreLabels(const Sheet& sheet, const Perspective& perspective,
                                       std::span<const Bore> bores) {
  const QRectF picture{0, 0, static_cast<double>(sheet.canvas.width), static_cast<double>(sheet.canvas.height)};
  std::vector<BoreLabel> labels;
  for (const Bore& bore : bores) {
    const std::optional<glm::dvec2> head = bore.path.empty() ? std::nullopt : perspective.pixelFromWorld(bore.path[0]);
    if (head && picture.contains(head->x, head->y)) {
      labels.push_back({.name = bore.name, .style = bore.style, .idle = bore.idle, .head = {head->x, head->y}});
    }
  }
  if (!sheet.isFull() || labels.size() > kMostNames) {
    return labels;
  }
  std::vector<QSizeF> sizes(labels.size());
  std::ranges::transform(labels, sizes.begin(), [&](const BoreLabel& label) { return sizeOfPlate(sheet, label.name); });
  for (const bool tidy : {true, false}) {
    for (int ring = 0; ring < kRings; ++ring) {
      for (std::size_t i = 0; i < labels.size(); ++i) {
        if (labels[i].plate.isEmpty()) {
          place(sheet, labels, sizes[i], ring, tidy, labels[i]);
        }
      }
    }
  }
  return labels;
}

QRect boreLabelBounds(const Sheet& sheet, const std::vector<BoreLabel>& labels) {
  QRectF bounds;
  for (const BoreLabel& label : labels) {
    bounds |= grown(boxOfHead(sheet, label.head) | label.plate, sheet.pixels(3));
  }
  return bounds.toAlignedRect() & QRect{0, 0, sheet.canvas.width, sheet.canvas.height};
}

void paintBoreLabels(QPainter& painter, const Sheet& sheet, const std::vector<BoreLabel>& labels) {
  const Palette palette = sheet.palette();
  painter.setPen(QPen{palette.text, sheet.pixels(1)});
  for (const BoreLabel& label : labels) {
    if (!label.plate.isEmpty()) {
      painter.drawLine(leaderOf(label.head, label.plate));
    }
  }
  QColor ground = palette.background;
  ground.setAlphaF(0.86F);
  painter.setFont(fontOf(sheet));
  for (const BoreLabel& label : labels) {
    paintHead(painter, sheet, label);
    if (!label.plate.isEmpty()) {
      painter.setPen(QPen{inkOf(label), sheet.hairline()});
      painter.setBrush(ground);
      painter.drawRoundedRect(grown(label.plate, -sheet.hairline() / 2), sheet.pixels(3), sheet.pixels(3));
      painter.setPen(label.style == Bore::Style::Closed ? palette.faintText : palette.text);
      writeAt(painter, label.plate.center(), Qt::AlignCenter, QString::fromStdString(label.name));
    }
  }
}

}  // namespace fluxarium::render
