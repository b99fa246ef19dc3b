#include "gui/bench/driving.h"

#include <QApplication>
#include <QEventLoop>
#include <QMouseEvent>

#include "compute/run/frame.h"
#include "gui/viewport.h"

namespace fluxarium::gui {

double secondsSince(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

void idle(std::chrono::milliseconds time) {
  QEventLoop loop;
  QTimer::singleShot(time, &loop, &QEventLoop::quit);
  loop.exec();
}

void awaitPicture(Viewport& view, std::uint64_t revision) {
  QEventLoop loop;
  std::optional<std::uint64_t> painted;
  QObject::connect(&view, &QOpenGLWidget::aboutToCompose, &loop,
                   [&] { painted = view.frame() != nullptr ? std::optional{view.frame()->revision} : std::nullopt; });
  QObject::connect(&view, &QOpenGLWidget::frameSwapped, &loop, [&] {
    if (painted >= revision) {
      loop.quit();
    }
  });
  QTimer::singleShot(std::chrono::minutes{1}, &loop, [&loop] { loop.exit(1); });
  if (loop.exec() != 0) {
    throw std::runtime_error{"the window showed no new picture for a minute"};
  }
}

void sendMouse(QWidget& widget, QEvent::Type type, int x) {
  const QPointF at{static_cast<double>(x), widget.height() / 2.0};
  const Qt::MouseButton button = type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton;
  const Qt::MouseButtons held = type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton;
  QMouseEvent event{type, at, widget.mapToGlobal(at), button, held, Qt::NoModifier};
  QApplication::sendEvent(&widget, &event);
}

}  // namespace fluxarium::gui
