#include "gui/editing/handles.h"

#include <QEvent>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <utility>

#include "gui/editing/pointing.h"
#include "gui/flat_style.h"
#include "gui/theme.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr double kMarkerRadius = 10;
constexpr double kGripSide = 7;
constexpr double kLiftLength = 38;
constexpr int kLabelGap = 18;
constexpr int kLabelMargin = 7;
constexpr int kWidestLabel = 340;

struct Inks {
  QColor selected;  ///< Unlike the colour maps and the probes.
  QColor hovered;
  QColor edge;  ///< Sets either off from a field of its colour.
};

Inks inks() {
  return currentTheme() == Theme::Dark ? Inks{QColor{0xff8ae2}, Qt::white, QColor::fromRgba(0xb0101418)}
                                       : Inks{QColor{0xb5179e}, QColor{0x1f252d}, QColor::fromRgba(0xd0ffffff)};
}

QPen penOf(const QColor& color, double width, Qt::PenStyle style = Qt::SolidLine) {
  return {color, width, style, Qt::RoundCap, Qt::RoundJoin};
}

}  // namespace

Handles::Handles(Viewport& view) : QWidget{&view}, view_{&view} {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  setGeometry(view.rect());
  lower();
  hide();
  view.installEventFilter(this);
  connect(&view, &Viewport::cameraChanged, this, &Handles::followCamera);
  connect(&view, &Viewport::frameSwapped, this, &Handles::followCamera);  // It also glides by itself.
}

void Handles::setFigure(Figure figure) {
  figure_ = std::move(figure);
  setVisible(!figure_.hovered.empty() || !figure_.selected.empty() || !figure_.proposed.empty() ||
             !figure_.label.isEmpty() || !figure_.fault.isEmpty());
  update();
}

void Handles::followCamera() {
  if (isVisible() && drawnWith_ != view_->camera()) {
    update();
  }
}

bool Handles::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize) {
    setGeometry(view_->rect());
  }
  return false;
}

std::optional<QPointF> Handles::liftHead(glm::dvec3 foot) const {
  const std::optional<QPointF> from = view_->positionOf(foot);
  if (!from || !view_->showsSpace()) {
    return std::nullopt;
  }
  const render::Perspective perspective = view_->camera().inSpace().perspective();
  const std::optional<QPointF> to = view_->positionOf(foot + glm::dvec3{0, 0, 1e-3 * perspective.distance});
  if (!to || !canBeDragged(*view_, {false, false, true})) {
    return std::nullopt;
  }
  QLineF arrow{*from, *to};
  arrow.setLength(kLiftLength);
  return arrow.p2();
}

void Handles::paintEvent(QPaintEvent* /*event*/) {
  drawnWith_ = view_->camera();
  if (view_->frame() == nullptr) {
    return;
  }
  QPainter painter{this};
  painter.setRenderHint(QPainter::Antialiasing);
  if (!view_->showsSpace()) {
    const Box area = view_->canvas().plotArea();
    const double scale = devicePixelRatio();
    painter.setClipRect(
        QRectF{area.min.x / scale, area.min.y / scale, area.size().x / scale, area.size().y / scale}.adjusted(
            -kGripSide, -kGripSide, kGripSide, kGripSide));
  }
  drawWires(painter, figure_.hovered, penOf(inks().hovered, 1.25));
  drawWires(painter, figure_.selected, penOf(inks().selected, 1.75));
  drawWires(painter, figure_.proposed, penOf(inks().selected, 1.75, Qt::DashLine));
  drawGrips(painter);
  painter.setClipping(false);
  drawLabel(painter);
}

void Handles::drawWires(QPainter& painter, const Wires& wires, const QPen& pen) const {
  QPainterPath path;
  for (const std::vector<glm::dvec3>& wire : wires) {
    bool isJoined = false;
    for (const glm::dvec3& point : wire) {
      const std::optional<QPointF> at = view_->positionOf(point);
      if (at && wire.size() == 1) {
        path.addEllipse(*at, kMarkerRadius, kMarkerRadius);
      } else if (at && isJoined) {
        path.lineTo(*at);
      } else if (at) {
        path.moveTo(*at);
      }
      isJoined = at.has_value();
    }
  }
  painter.strokePath(path, penOf(inks().edge, pen.widthF() + 2));
  painter.strokePath(path, pen);
}

void Handles::drawGrips(QPainter& painter) const {
  const QPen edge = penOf(QColor{0x101418}, 1.25);
  if (const auto head = figure_.lift ? liftHead(*figure_.lift) : std::nullopt) {
    const QLineF shaft{*view_->positionOf(*figure_.lift), *head};
    const QPointF along = (shaft.p2() - shaft.p1()) * ((figure_.isLiftLit ? 8 : 6.5) / kLiftLength);
    const QPointF across{-along.y(), along.x()};
    for (const QPen& pen : {penOf(inks().edge, 3.5), penOf(inks().selected, 1.5)}) {
      painter.setPen(pen);
      painter.drawLine(shaft);
    }
    painter.setPen(edge);
    painter.setBrush(figure_.isLiftLit ? inks().selected : Qt::white);
    painter.drawPolygon(QPolygonF{{*head + along, *head - along + across, *head - along - across}});
  }
  painter.setPen(edge);
  for (std::size_t index = 0; index < figure_.grips.size(); ++index) {
    const Grip& grip = figure_.grips[index];
    if (const std::optional<QPointF> at = view_->positionOf(grip.at); at && canBeDragged(*view_, grip.movesAlong)) {
      const bool isLit = index == figure_.litGrip;
      const double half = kGripSide / 2 + (isLit ? 1.5 : 0);
      painter.setBrush(isLit ? inks().selected : Qt::white);
      painter.drawRoundedRect(QRectF{at->x() - half, at->y() - half, 2 * half, 2 * half}, 1.5, 1.5);
    }
  }
}

void Handles::drawLabel(QPainter& painter) const {
  struct Part {
    QString text;
    QPalette::ColorRole role;
    int height = 0;
  };
  std::vector<Part> parts{{figure_.label.join('\n'), QPalette::WindowText},
                          {figure_.remark, QPalette::PlaceholderText},
                          {figure_.fault, QPalette::BrightText}};
  std::erase_if(parts, [](const Part& part) { return part.text.isEmpty(); });
  if (parts.empty()) {
    return;
  }
  QSize size{0, 0};
  for (Part& part : parts) {
    const QRect bounds = fontMetrics().boundingRect({0, 0, kWidestLabel, 0}, Qt::TextWordWrap, part.text);
    part.height = bounds.height();
    size = {std::max(size.width(), bounds.width() + 1), size.height() + part.height};
  }
  QRect card{figure_.labelAt.toPoint() + QPoint{kLabelGap, kLabelGap}, size + QSize{2 * kLabelMargin, kLabelMargin}};
  if (card.right() >= width()) {
    card.moveRight(std::min(width() - 1, card.left() - 2 * kLabelGap));
  }
  if (card.bottom() >= height()) {
    card.moveBottom(std::min(height() - 1, card.top() - 2 * kLabelGap));
  }
  card.moveTo(std::max(0, card.left()), std::max(0, card.top()));
  drawPanel(painter, card, withAlpha(palette().window().color(), 0.92F), palette().mid().color(), 5);
  QRect rest = card.adjusted(kLabelMargin, kLabelMargin / 2, -kLabelMargin, 0);
  for (const Part& part : parts) {
    painter.setPen(palette().color(part.role));
    painter.drawText(rest, Qt::TextWordWrap, part.text);
    rest.setTop(rest.top() + part.height);
  }
}

}  // namespace fluxarium::gui
