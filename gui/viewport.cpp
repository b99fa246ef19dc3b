#include "gui/viewport.h"

#include <QOpenGLContext>

#include <utility>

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
/// So does each frame on a GPU, which matters once the solver works for this share of the time.
constexpr double kBusyShare = 0.7;
constexpr std::chrono::milliseconds kBusyFrameInterval{31};
constexpr std::chrono::milliseconds kQuickInterval{3};
constexpr int kQuickLooks = 10;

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
    sincePoll_.start();
    shortestInterval_ = render::describeGl().isSoftware ? kSoftwareFrameInterval : kFrameInterval;
    timer_.start(shortestInterval_);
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

void Viewport::hurry() {
  hurriedUntil_.setRemainingTime(std::chrono::seconds{1});
  if (timer_.isActive() && timer_.remainingTimeAsDuration() > shortestInterval_) {
    timer_.start(shortestInterval_);
  }
}

void Viewport::askRepaint() {
  update();
  emit repaintAsked();
}

void Viewport::poll() {
  const Status status = runner_->status();
  const bool sparesSolver = status.running && status.busyShare > kBusyShare && hurriedUntil_.hasExpired();
  const auto interval = sparesSolver ? std::max(shortestInterval_, kBusyFrameInterval) : shortestInterval_;
  bool fresh = false;
  makeCurrent();
  guard([&] { fresh = renderer_->poll(); });
  // A frame that is late is not kept waiting for a whole further interval.
  misses_ = fresh ? 0 : std::min(misses_ + 1, kQuickLooks + 1);
  const bool looksAgain = misses_ > 0 && misses_ <= kQuickLooks && status.running;
  const auto now = std::chrono::steady_clock::now();
  if (!looksAgain) {
    // Time that was lost is made up, as far as that does not crowd the frames.
    nextPoll_ = std::clamp(nextPoll_ + interval, now + interval / 2, now + interval);
  }
  if (timer_.isActive()) {
    timer_.setInterval(looksAgain ? kQuickInterval : std::chrono::round<std::chrono::milliseconds>(nextPoll_ - now));
  }
  if (looksAgain && sincePoll_.elapsed() < interval.count()) {
    return;
  }
  if (fresh || !range().isSettled() || !camera_.inSpace().isSettled()) {
    askRepaint();
  }
  // Towards the goals of the frame before, since a new one has had no time to act.
  camera_.inSpace().glide(1e-3 * static_cast<double>(sincePoll_.restart()));
  if (fresh) {
    takeFrame();
  }
}

void Viewport::takeFrame() {
  orbitCamera();
  const bool answers = camera_.isInspecting() && renderer_->channel()->answeredPick() == request_.pick;
  const bool current = frame()->runNumber == pickedRun_;
  if (camera_.isInspecting() && (!current || (answers && frame()->inspection.empty()))) {
    stopInspecting();
  }
  emit frameChanged();
  if (answers && current && std::exchange(awaitsAnswer_, false)) {
    emit pickAnswered();
  }
}

void Viewport::inspect(QPointF position) {
  if (showsSpace() && frame()->inspectable) {
    camera_.inspect(orbitCamera().sightAt(pixelOf(position)));
    awaitsAnswer_ = true;
    pickedRun_ = frame()->runNumber;
    cameraMoved();
  }
}

void Viewport::stopInspecting() {
  camera_.inspect(std::nullopt);
  cameraMoved();
}

void Viewport::pilot(const std::optional<Sight>& sight) {
  piloted_ = sight.has_value();
  camera_.inSpace().pilot(sight);
  cameraMoved();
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
  request.line = line_;
  if (mouse_ && frame() != nullptr && !showsSpace()) {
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

std::optional<QPointF> Viewport::positionOf(glm::dvec3 point) const {
  if (frame() == nullptr) {
    return std::nullopt;
  }
  const std::optional<glm::dvec2> pixel = showsSpace()
                                              ? camera_.inSpace().perspective().pixelFromWorld(point)
                                              : camera_.projection(canvas(), frame()->domain).pixelFromWorld(point);
  return pixel ? std::optional{QPointF{pixel->x, pixel->y} / devicePixelRatio()} : std::nullopt;
}

Sight Viewport::sightAt(QPointF position) const {
  if (showsSpace()) {
    return camera_.inSpace().sightAt(pixelOf(position));
  }
  return {.eye = {camera_.projection(canvas(), frame()->domain).worldFromPixel(pixelOf(position)), 0},
          .direction = {0, 0, -1}};
}

void Viewport::setCamera(const render::Camera& camera) {
  camera_ = camera;
  cameraMoved();
}

void Viewport::setLine(const std::optional<Segment>& line) {
  line_ = line;
  updateRequest();
}

void Viewport::cameraMoved() {
  updateRequest();
  askRepaint();
  emit cameraChanged();
}

render::OrbitCamera& Viewport::orbitCamera() {
  camera_.inSpace().follow(*frame(), canvas());
  return camera_.inSpace();
}

void Viewport::fit() {
  camera_.fit();
  camera_.inSpace().fit();
  cameraMoved();
}

void Viewport::lookAlong(render::AxisView side) {
  if (showsSpace()) {
    orbitCamera().lookAlong(side);
    cameraMoved();
  }
}

void Viewport::zoom(double factor) {
  zoomAbout(factor, canvas().plotArea().center());
}

void Viewport::zoomAbout(double factor, glm::dvec2 pixel) {
  if (showsSpace()) {
    orbitCamera().zoom(factor, pixel);
  } else if (frame() != nullptr) {
    camera_.zoom(factor, pixel, canvas(), frame()->domain);
  }
  cameraMoved();
}

}  // namespace fluxarium::gui
