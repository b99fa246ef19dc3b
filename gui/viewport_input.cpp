// What the mouse and the keys do in a Viewport, where no tool's event filter has taken them.

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>
#include <utility>

#include "compute/run/runner.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr double kZoomPerNotch = 1.25;
constexpr int kStirringRadius = 28;  // logical pixels

/// A ring the size of the stirring rod, light with a dark edge so that it shows on anything.
QCursor ringCursor(double scale) {
  constexpr int kMiddle = kStirringRadius + 3;
  QPixmap picture{QSize{2 * kMiddle, 2 * kMiddle} * scale};
  picture.setDevicePixelRatio(scale);
  picture.fill(Qt::transparent);
  QPainter painter{&picture};
  painter.setRenderHint(QPainter::Antialiasing);
  for (const QPen& pen : {QPen{QColor{0, 0, 0, 170}, 4}, QPen{Qt::white, 1.75}}) {
    painter.setPen(pen);
    painter.drawEllipse(QPoint{kMiddle, kMiddle}, kStirringRadius, kStirringRadius);
    painter.drawEllipse(QPoint{kMiddle, kMiddle}, 1, 1);
  }
  painter.end();
  return QCursor{picture, kMiddle, kMiddle};
}

}  // namespace

void Viewport::setStirringTool(bool chosen) {
  stirringTool_ = chosen;
  showPointer({});
}

void Viewport::setPlacingTool(bool chosen) {
  placingTool_ = chosen;
  stopInspecting();
  showPointer({});
}

void Viewport::setPointer(std::optional<Qt::CursorShape> shape) {
  if (std::exchange(pointer_, shape) != shape) {
    showPointer(QGuiApplication::keyboardModifiers());
  }
}

bool Viewport::isClaimed(Qt::KeyboardModifiers modifiers) const {
  return drag_ != Drag::None || piloted_ || dragFor(Qt::LeftButton, modifiers) == Drag::Stir;
}

Viewport::Drag Viewport::dragFor(Qt::MouseButton button, Qt::KeyboardModifiers modifiers) const {
  if (button != Qt::LeftButton) {
    return button == Qt::MiddleButton || button == Qt::RightButton ? Drag::Pan : Drag::None;
  }
  const bool byTool = stirringTool_ && !modifiers.testFlag(Qt::ShiftModifier);
  if (isTouchable() && !piloted_ && (byTool || modifiers.testFlag(Qt::ControlModifier))) {
    return Drag::Stir;
  }
  return showsSpace() ? Drag::Orbit : Drag::Pan;
}

void Viewport::showPointer(Qt::KeyboardModifiers modifiers) {
  const Drag drag = drag_ != Drag::None ? drag_ : dragFor(Qt::LeftButton, modifiers);
  Qt::CursorShape shape = pointer_.value_or(showsSpace() && !placingTool_ ? Qt::OpenHandCursor : Qt::CrossCursor);
  if (drag == Drag::Stir) {
    shape = Qt::BitmapCursor;
  } else if (drag_ != Drag::None && !(placingTool_ && click_)) {
    shape = Qt::ClosedHandCursor;
  }
  if (cursor().shape() != shape) {
    setCursor(drag == Drag::Stir ? ringCursor(devicePixelRatio()) : QCursor{shape});
  }
}

void Viewport::stir() {
  if (!mouse_ || !isTouchable()) {
    return;
  }
  const glm::dvec2 pixel = pixelOf(*mouse_);
  const double radius = kStirringRadius * devicePixelRatio();
  if (showsSpace()) {
    runner_->touch(orbitCamera().touchAt(pixel, radius));
    return;
  }
  const render::Projection projection = camera_.projection(canvas(), frame()->domain);
  runner_->touch(Touch{.point = {projection.worldFromPixel(pixel), 0}, .radius = radius / projection.pixelsPerMetre()});
}

void Viewport::endDrag() {
  click_.reset();
  if (std::exchange(drag_, Drag::None) == Drag::Stir) {
    runner_->touch(std::nullopt);
  }
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  endDrag();
  mouse_ = event->position();
  drag_ = dragFor(event->button(), event->modifiers());
  if (drag_ == Drag::Orbit && frame()->inspectable) {
    click_ = mouse_;
  }
  if (drag_ == Drag::Stir) {
    stir();
  }
  showPointer(event->modifiers());
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  if (click_ && (event->position() - *click_).manhattanLength() <= kClickSlack) {
    return;  // A hand that shakes as it clicks must not turn the view.
  }
  click_.reset();
  const QPointF shift = event->position() - mouse_.value_or(event->position());
  const glm::dvec2 moved = pixelOf(shift);
  mouse_ = event->position();
  showPointer(event->modifiers());
  if (drag_ == Drag::Stir) {
    stir();
  }
  if ((drag_ != Drag::Pan && drag_ != Drag::Orbit) || frame() == nullptr || moved == glm::dvec2{0}) {
    updateRequest();
    emit cursorChanged();
    return;
  }
  if (!showsSpace()) {
    camera_.pan(moved, canvas(), frame()->domain);
  } else if (drag_ == Drag::Pan) {
    orbitCamera().pan(moved);
  } else if (piloted_) {
    emit steered(shift);
  } else {
    orbitCamera().orbit(moved);
  }
  cameraMoved();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  if (click_) {
    inspect(*click_);
  }
  endDrag();
  showPointer(event->modifiers());
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton && placingTool_) {
    endDrag();  // Its first half has added an item, and one is enough.
  } else if (event->button() == Qt::LeftButton && dragFor(event->button(), event->modifiers()) != Drag::Stir) {
    endDrag();
    camera_.inspect(std::nullopt);  // Its first half was a click.
    fit();
  } else {
    mousePressEvent(event);
  }
}

void Viewport::keyPressEvent(QKeyEvent* event) {
  showPointer(event->modifiers());
  QOpenGLWidget::keyPressEvent(event);
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
  showPointer(event->modifiers());
  QOpenGLWidget::keyReleaseEvent(event);
}

void Viewport::focusOutEvent(QFocusEvent* event) {
  endDrag();  // A dialog that opens under a drag gets the release.
  QOpenGLWidget::focusOutEvent(event);
}

void Viewport::wheelEvent(QWheelEvent* event) {
  if (const int turn = event->angleDelta().y(); turn != 0) {
    const double notches = static_cast<double>(turn) / static_cast<int>(QWheelEvent::DefaultDeltasPerStep);
    zoomAbout(std::pow(kZoomPerNotch, notches), pixelOf(event->position()));
  }
}

void Viewport::leaveEvent(QEvent* /*event*/) {
  mouse_.reset();
  updateRequest();
  emit cursorChanged();
}

}  // namespace fluxarium::gui
