#pragma once

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QOpenGLWidget>
#include <QTimer>

#include <functional>
#include <memory>
#include <optional>

#include "render/camera.h"
#include "render/color_range.h"
#include "render/transfer.h"

namespace fluxarium {
class Runner;
}
namespace fluxarium::render {
class Renderer;
}

namespace fluxarium::gui {

/// The live picture. Dragging pans it, or with the left button turns a 3-D one; the wheel zooms and a double click
/// fits. Where the simulation can be touched, Ctrl or the stirring tool make a drag stir. Where it can be inspected, a
/// click does that. It must stay in one top-level window.
class Viewport : public QOpenGLWidget {
  Q_OBJECT

public:
  /// How far, in logical pixels, the mouse may stray in a click.
  static constexpr int kClickSlack = 4;

  explicit Viewport(Runner& runner);
  ~Viewport() override;
  Viewport(const Viewport&) = delete;
  Viewport& operator=(const Viewport&) = delete;

  render::Canvas canvas() const;
  const render::Camera& camera() const { return camera_; }
  /// The frame on show; null before the first.
  const Frame* frame() const;
  render::ColorRange range() const;
  /// Empty while there is no OpenGL context.
  std::optional<render::Transfer> transfer() const;
  /// The point of the domain under the mouse.
  const std::optional<glm::dvec2>& cursorPoint() const { return request_.cursor; }
  std::int64_t paintCount() const { return paintCount_; }

  bool showsSpace() const { return frame() != nullptr && frame()->space.has_value(); }
  bool isTouchable() const { return frame() != nullptr && frame()->touchable; }
  /// Whether the left button, with these modifiers, is needed for a drag under way, for stirring or for flying.
  bool isClaimed(Qt::KeyboardModifiers modifiers) const;

  /// Where a point of the world shows, in the widget's coordinates. Empty with no frame, or behind the eye.
  std::optional<QPointF> positionOf(glm::dvec3 point) const;
  /// Through a position in the widget. In 2-D it starts in the plane and runs along -z. There must be a frame.
  Sight sightAt(QPointF position) const;

  void setCamera(const render::Camera& camera);
  /// Asks for a Frame::profile along `line`, or for none.
  void setLine(const std::optional<Segment>& line);
  /// While there is a `sight`, the view chases it and a left drag is reported by steered().
  void pilot(const std::optional<Sight>& sight);
  /// As a click there does. Nothing happens unless the frame can be inspected.
  void inspect(QPointF position);
  void stopInspecting();
  /// For a tool: shown in place of the usual pointer, except while the view itself is dragged or stirred.
  void setPointer(std::optional<Qt::CursorShape> shape);
  void setStirringTool(bool chosen);
  void setPlacingTool(bool chosen);
  void lookAlong(render::AxisView side);
  void fit();
  /// About the middle of the view.
  void zoom(double factor);

  /// Has frames come at their quickest for a while, as after an edit.
  void hurry();

signals:
  /// The view wants to be painted again, for a new frame or a new viewpoint.
  void repaintAsked();
  void frameChanged();
  /// The frame on show is the first that was made for the last click.
  void pickAnswered();
  void cameraChanged();
  void cursorChanged();
  void steered(QPointF pixels);
  void failed(const QString& message);

protected:
  void initializeGL() override;
  void paintGL() override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

private:
  enum class Drag { None, Pan, Orbit, Stir };

  Drag dragFor(Qt::MouseButton button, Qt::KeyboardModifiers modifiers) const;
  void endDrag();
  void stir();
  void takeFrame();
  void showPointer(Qt::KeyboardModifiers modifiers);
  /// The 3-D camera, up to date with the frame on show, which there must be.
  render::OrbitCamera& orbitCamera();
  glm::dvec2 pixelOf(QPointF position) const;
  void zoomAbout(double factor, glm::dvec2 pixel);
  void cameraMoved();
  void updateRequest();
  void askRepaint();
  void poll();
  /// Runs `work` with the context current. If it throws, drawing ends and failed() says why.
  void guard(const std::function<void()>& work);
  void releaseRenderer();

  Runner* runner_;
  std::unique_ptr<render::Renderer> renderer_;
  QTimer timer_;
  render::Camera camera_;
  ViewRequest request_;
  std::optional<Segment> line_;
  std::optional<QPointF> mouse_;
  std::optional<QPointF> click_;  ///< Where the button went down, until the mouse has strayed from there.
  std::optional<Qt::CursorShape> pointer_;
  bool awaitsAnswer_ = false;
  std::uint64_t pickedRun_ = 0;
  QElapsedTimer sincePoll_;
  std::chrono::milliseconds shortestInterval_{};
  QDeadlineTimer hurriedUntil_;
  std::chrono::steady_clock::time_point nextPoll_;
  int misses_ = 0;  ///< Polls in a row that found no frame.
  bool piloted_ = false;
  Drag drag_ = Drag::None;
  bool stirringTool_ = false;
  bool placingTool_ = false;
  std::int64_t paintCount_ = 0;
};

}  // namespace fluxarium::gui
