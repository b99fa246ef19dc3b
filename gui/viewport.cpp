#include "gui/viewport.h"

#include <QMouseEvent>
#include <QOpenGLContext>

#include <algorithm>
#include <cmath>

#include "compute/run/runner.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "render/diagnostics.h"
#include "render/renderer.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kFrameInterval{16};
/// Drawing in software takes its time from the cores that the solver runs on.
constexpr std::chrono::milliseconds kSoftwareFrameInterval{33};
constexpr double kZoomPerNotch = 1.25;

}  // namespace

Viewport::Viewport(Runner& runner) : runner_{&runner} {
  setMinimumSize(240, 160);
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::CrossCursor);
  setAccessibleName("View");
  timer_.setTimerType(Qt::PreciseTimer);
  connect(&timer_, &QTimer::timeout, this, &Viewport::poll);
}

Viewport::~Viewport() {
  releaseRenderer();
  if (context() != nullptr) {
    context()->disconnect(this);
  }
}

render::Canvas Viewport::canvas() const {
  const QSize pixels = size() * devicePixelRatio();
  return {.width = pixels.width(), .height = pixels.height(), .scale = devicePixelRatio()};
}

const Frame* Viewport::frame() const {
  return renderer_ ? renderer_->frame() : nullptr;
}

render::ColorRange Viewport::range() const {
  return renderer_ ? renderer_->range() : render::ColorRange{};
}

std::optional<render::Transfer> Viewport::transfer() const {
  return renderer_ ? std::optional{renderer_->transfer()} : std::nullopt;
}

void Viewport::guard(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    timer_.stop();
    renderer_.reset();
    // Not from inside a paint event, in which no widget may be made.
    QTimer::singleShot(0, this, [this, cause = toQt(error.what())] {
      emit failed("The view cannot be drawn: " + cause + "\nThe scene can still be saved.");
    });
  }
}

void Viewport::initializeGL() {
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::releaseRenderer, Qt::UniqueConnection);
  guard([this] {
    auto channel = std::make_shared<FrameChannel>();
    request_ = camera_.request(canvas());
    channel->setView(request_);
    renderer_ = std::make_unique<render::Renderer>(runner_->executor().backend(), channel, canvas());
    runner_->attach(channel);
    timer_.start(render::describeGl().isSoftware ? kSoftwareFrameInterval : kFrameInterval);
  });
}

void Viewport::releaseRenderer() {
  timer_.stop();
  if (renderer_) {
    makeCurrent();
    renderer_.reset();
    doneCurrent();
  }
}

void Viewport::poll() {
  bool fresh = false;
  makeCurrent();
  guard([&] { fresh = renderer_->poll(); });
  if (fresh || !range().isSettled()) {
    update();
  }
  if (fresh) {
    emit frameChanged();
  }
}

void Viewport::paintGL() {
  if (renderer_) {
    // Here, because a new size, screen or domain all end in a repaint.
    updateRequest();
    guard([this] { renderer_->draw(defaultFramebufferObject(), canvas(), camera_, currentTheme()); });
    ++paintCount_;
  }
}

void Viewport::updateRequest() {
  if (!renderer_) {
    return;
  }
  ViewRequest request = camera_.request(canvas());
  if (mouse_ && frame() != nullptr) {
    request.cursor = camera_.pick(pixelOf(*mouse_), canvas(), frame()->domain);
  }
  if (request != request_) {
    request_ = request;
    renderer_->channel()->setView(request);
  }
}

glm::dvec2 Viewport::pixelOf(QPointF position) const {
  return glm::dvec2{position.x(), position.y()} * devicePixelRatio();
}

void Viewport::cameraMoved() {
  updateRequest();
  update();
  emit cameraChanged();
}

void Viewport::fit() {
  camera_.fit();
  cameraMoved();
}

void Viewport::zoom(double factor) {
  zoomAbout(factor, canvas().plotArea().center());
}

void Viewport::zoomAbout(double factor, glm::dvec2 pixel) {
  if (frame() != nullptr) {
    camera_.zoom(factor, pixel, canvas(), frame()->domain);
    cameraMoved();
  }
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton) {
    mouse_ = event->position();
    panning_ = true;
    setCursor(Qt::ClosedHandCursor);
  }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const QPointF moved = event->position() - mouse_.value_or(event->position());
  mouse_ = event->position();
  if (panning_ && frame() != nullptr && !moved.isNull()) {
    camera_.pan(pixelOf(moved), canvas(), frame()->domain);
    cameraMoved();
  } else {
    updateRequest();
    emit cursorChanged();
  }
}

void Viewport::mouseReleaseEvent(QMouseEvent* /*event*/) {
  panning_ = false;
  setCursor(Qt::CrossCursor);
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) {
    fit();
  }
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
