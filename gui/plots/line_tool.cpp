#include "gui/plots/line_tool.h"

#include <QMouseEvent>
#include <QPainter>
#include <glm/common.hpp>

#include <cmath>
#include <utility>

#include "compute/run/cell_layer.h"
#include "gui/flat_style.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr double kGripRadius = 7.5;  // logical pixels
constexpr double kReach = 11;
constexpr double kShortestLine = 6;
constexpr double kShareOfScene = 0.9;  // that a line spans until one is drawn

Box3 boundsOf(const Frame& frame) {
  return frame.space ? frame.space->bounds : Box3{{frame.domain.min, 0}, {frame.domain.max, 0}};
}

int largestOf(glm::dvec3 values) {
  const int first = values.y > values.x ? 1 : 0;
  return values.z > values[first] ? 2 : first;
}

}  // namespace

LineTool::LineTool(Viewport& view) : QWidget{&view}, view_{&view} {
  setObjectName("lineSheet");
  setAttribute(Qt::WA_TransparentForMouseEvents);
  lower();
  hide();
  view.installEventFilter(this);
  connect(&view, &Viewport::frameChanged, this, &LineTool::followFrame);
  connect(&view, &Viewport::cameraChanged, this, qOverload<>(&QWidget::update));
}

void LineTool::setActive(bool active) {
  if (std::exchange(active_, active) != active) {
    setGeometry(view_->rect());
    setVisible(active);
    setLine(line_);
    followFrame();
  }
}

void LineTool::forgetLine() {
  drag_.reset();
  setLine(std::nullopt);
}

void LineTool::setLine(const std::optional<Segment>& line) {
  line_ = line;
  view_->setLine(active_ ? line_ : std::nullopt);
  update();
}

void LineTool::followFrame() {
  const Frame* frame = view_->frame();
  if (!active_ || frame == nullptr) {
    return;
  }
  // The line stays in its layer when heights are exaggerated more or less.
  const double scale = frame->cells ? frame->cells->exaggeration : 1;
  if (const double before = std::exchange(heightScale_, scale).value_or(scale); line_ && before != scale) {
    const glm::dvec3 stretch{1, 1, scale / before};
    setLine(Segment{line_->from * stretch, line_->to * stretch});
  }
  if (!line_ && !drag_) {
    const Box3 bounds = boundsOf(*frame);
    const int normal = normalAxis();
    const int along = normal == 0 || (normal == 2 && frame->space && bounds.size().y > bounds.size().x) ? 1 : 0;
    glm::dvec3 half{0};
    half[along] = kShareOfScene * bounds.size()[along] / 2;
    if (half[along] > 0) {
      setLine(Segment{bounds.center() - half, bounds.center() + half});
    }
  }
  update();
}

int LineTool::normalAxis() const {
  if (!view_->showsSpace()) {
    return 2;
  }
  const glm::dvec3 size = boundsOf(*view_->frame()).size();
  const glm::dvec3 faces{size.y * size.z, size.x * size.z, size.x * size.y};
  return largestOf(faces * glm::abs(view_->sightAt(QRectF{view_->rect()}.center()).direction));
}

glm::dvec3 LineTool::pointAt(QPointF position, glm::dvec3 anchor) const {
  const Box3 bounds = boundsOf(*view_->frame());
  const Sight sight = view_->sightAt(position);
  const int normal = normalAxis();
  const double distance = (anchor[normal] - sight.eye[normal]) / sight.direction[normal];
  if (!std::isfinite(distance) || distance < 0) {
    return anchor;  // Beyond the plane's horizon.
  }
  glm::dvec3 point = glm::clamp(sight.eye + distance * sight.direction, bounds.min, bounds.max);
  point[normal] = anchor[normal];
  return point;
}

glm::dvec3 LineTool::pointOf(Grip grip) const {
  if (grip == Grip::Middle) {
    return 0.5 * (line_->from + line_->to);
  }
  return grip == Grip::From ? line_->from : line_->to;
}

std::optional<LineTool::Grip> LineTool::gripAt(QPointF position) const {
  for (const Grip grip : {Grip::To, Grip::From, Grip::Middle}) {
    const std::optional<QPointF> at = active_ && line_ ? view_->positionOf(pointOf(grip)) : std::nullopt;
    // With the tool in hand, the middle of the view is as good a place as any to start a line.
    if (at && QLineF{*at, position}.length() <= kReach && !(inHand_ && grip == Grip::Middle)) {
      return grip;
    }
  }
  return std::nullopt;
}

bool LineTool::press(QPointF position) {
  if (const std::optional<Grip> grip = gripAt(position)) {
    drag_ = {*grip, false, line_, pointOf(*grip), *view_->positionOf(pointOf(*grip)) - position};
  } else if (inHand_) {
    drag_ = {Grip::To, true, line_, pointAt(position, boundsOf(*view_->frame()).center()), {}};
  }
  return drag_.has_value();
}

void LineTool::dragTo(QPointF position, bool alongAxis) {
  const glm::dvec3 point = pointAt(position + drag_->offset, drag_->start);
  Segment line = drag_->draws ? Segment{drag_->start, drag_->start} : *drag_->before;
  const auto held = [alongAxis](glm::dvec3 way) {
    glm::dvec3 straight{0};
    straight[largestOf(glm::abs(way))] = way[largestOf(glm::abs(way))];
    return alongAxis ? straight : way;
  };
  if (drag_->grip == Grip::Middle) {
    const glm::dvec3 shift = held(point - drag_->start);
    line = {line.from + shift, line.to + shift};
  } else if (drag_->grip == Grip::To) {
    line.to = line.from + held(point - line.from);
  } else {
    line.from = line.to + held(point - line.to);
  }
  // A click, or an end that is dragged onto the other, leaves the line that there was.
  const std::optional<QPointF> from = view_->positionOf(line.from);
  const std::optional<QPointF> to = view_->positionOf(line.to);
  const bool isLongEnough = !drag_->draws || (from && to && QLineF{*from, *to}.length() >= kShortestLine);
  setLine(isLongEnough && line.from != line.to ? line : drag_->before);
}

void LineTool::release() {
  if (const std::optional<Drag> drag = std::exchange(drag_, std::nullopt); drag && inHand_ && line_ != drag->before) {
    emit drawn();
  }
  update();
}

bool LineTool::eventFilter(QObject* /*watched*/, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::Resize) {
    setGeometry(view_->rect());
  } else if (type == QEvent::FocusOut) {
    release();
  }
  const auto* mouse = dynamic_cast<QMouseEvent*>(event);
  if (mouse == nullptr || !active_ || view_->frame() == nullptr) {
    return false;
  }
  if (type == QEvent::MouseMove && drag_) {
    dragTo(mouse->position(), mouse->modifiers().testFlag(Qt::ShiftModifier));
    return true;
  }
  if (type == QEvent::MouseMove) {
    const bool overGrip = gripAt(mouse->position()).has_value();
    const bool isMine = mouse->buttons() == Qt::NoButton && (overGrip || inHand_);
    if (isMine) {
      view_->setCursor(overGrip ? Qt::SizeAllCursor : Qt::CrossCursor);
    }
    return isMine;
  }
  if (mouse->button() != Qt::LeftButton) {
    return false;
  }
  if (type == QEvent::MouseButtonRelease) {
    const bool dragged = drag_.has_value();
    release();
    return dragged;
  }
  return press(mouse->position());
}

void LineTool::strokeWorld(QPainter& painter, glm::dvec3 from, glm::dvec3 to) const {
  const std::optional<QPointF> a = view_->positionOf(from);
  const std::optional<QPointF> b = view_->positionOf(to);
  if (a && b) {
    painter.drawLine(*a, *b);
  }
}

void LineTool::paintPlace(QPainter& painter) const {
  const Box3 bounds = boundsOf(*view_->frame());
  const QColor accent = palette().highlight().color();
  // Plumb lines to the floor, and the line's shadow there.
  painter.setPen(QPen{palette().text().color(), 1, Qt::DotLine});
  const auto under = [&](glm::dvec3 point) { return glm::dvec3{point.x, point.y, bounds.min.z}; };
  strokeWorld(painter, line_->from, under(line_->from));
  strokeWorld(painter, line_->to, under(line_->to));
  strokeWorld(painter, under(line_->from), under(line_->to));
  if (!drag_ && !inHand_) {
    return;
  }
  const int normal = normalAxis();
  QPolygonF plane;
  for (const int corner : {0, 1, 3, 2}) {
    glm::dvec3 point = bounds.corner(((corner & 1) << ((normal + 1) % 3)) | ((corner / 2) << ((normal + 2) % 3)));
    point[normal] = (drag_ ? drag_->start : bounds.center())[normal];
    if (const std::optional<QPointF> at = view_->positionOf(point)) {
      plane << *at;
    }
  }
  if (plane.size() == 4) {
    painter.setPen(QPen{accent, 1});
    painter.setBrush(withAlpha(accent, 0.14F));
    painter.drawPolygon(plane);
  }
}

void LineTool::paintEvent(QPaintEvent* /*event*/) {
  if (!line_ || view_->frame() == nullptr) {
    return;
  }
  QPainter painter{this};
  painter.setRenderHint(QPainter::Antialiasing);
  const render::Canvas canvas = view_->canvas();
  const Box area{canvas.plotArea().min / canvas.scale, canvas.plotArea().max / canvas.scale};
  painter.setClipRect(
      QRectF{area.min.x, area.min.y, area.size().x, area.size().y}.adjusted(-kReach, -kReach, kReach, kReach));
  if (view_->showsSpace()) {
    paintPlace(painter);
  }
  // Light with a dark edge, so that it shows on any colour.
  const QColor edge{0, 0, 0, 190};
  for (const QPen& pen : {QPen{edge, 3.5}, QPen{Qt::white, 1.5}}) {
    painter.setPen(pen);
    strokeWorld(painter, line_->from, line_->to);
  }
  QFont letters = font();
  letters.setBold(true);
  letters.setPixelSize(10);
  painter.setFont(letters);
  painter.setPen(QPen{edge, 1.2});
  painter.setBrush(Qt::white);
  for (const auto& [grip, letter] : {std::pair{Grip::Middle, ""}, {Grip::From, "A"}, {Grip::To, "B"}}) {
    if (const std::optional<QPointF> at = view_->positionOf(pointOf(grip))) {
      const double radius = grip == Grip::Middle ? kGripRadius / 2 : kGripRadius;
      const QRectF circle{at->x() - radius, at->y() - radius, 2 * radius, 2 * radius};
      painter.drawEllipse(circle);
      painter.drawText(circle, Qt::AlignCenter, letter);
    }
  }
}

}  // namespace fluxarium::gui
