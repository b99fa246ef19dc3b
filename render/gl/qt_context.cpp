#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QThread>
#include <array>
#include <clocale>
#include <iostream>
#include <stdexcept>

#include "render/gl_context.h"

namespace fluxarium::render {
namespace {

class QtContext final : public GlContext {
public:
  QtContext() {
    context_->setFormat(surfaceFormat());
    if (!context_->create()) {
      throw std::runtime_error("this display offers no OpenGL 3.3; try: sudo apt-get install libgl1-mesa-dri");
    }
    surface_.setFormat(context_->format());
    surface_.create();
    context_->moveToThread(nullptr);  // Any thread may claim an object that belongs to none.
  }

private:
  void acquire() override {
    context_->moveToThread(QThread::currentThread());
    if (!context_->makeCurrent(&surface_)) {
      context_.reset();
      throw std::runtime_error("cannot draw off screen with this display's OpenGL driver");
    }
  }

  void release() noexcept override {
    context_->doneCurrent();
    context_.reset();
  }

  QOffscreenSurface surface_;
  std::unique_ptr<QOpenGLContext> context_ = std::make_unique<QOpenGLContext>();
};

/// Qt keeps references to the arguments.
struct HeadlessApplication {
  std::string name = "fluxarium";
  int count = 1;
  std::array<char*, 2> arguments{name.data(), nullptr};
  QGuiApplication application{count, arguments.data()};
};

/// Qt complains of a missing XDG_RUNTIME_DIR, which no server, container or cron job has, and which we do not use.
void printUnlessAboutTheDesktop(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& message) {
  if (!message.startsWith("QStandardPaths:")) {
    std::cerr << message.toStdString() << '\n';
  }
}

}  // namespace

std::unique_ptr<GlContext> makeQtContext() {
  return std::make_unique<QtContext>();
}

QSurfaceFormat surfaceFormat() {
  QSurfaceFormat format;
  format.setRenderableType(QSurfaceFormat::OpenGL);
  format.setVersion(3, 3);
  format.setProfile(QSurfaceFormat::CoreProfile);
  return format;
}

std::shared_ptr<void> startHeadlessQt() {
  if (QCoreApplication::instance() != nullptr) {
    return nullptr;
  }
  // A desktop's theme and input method would each connect to the display.
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_QPA_OFFSCREEN_NO_GLX", "1");
  qunsetenv("QT_QPA_PLATFORMTHEME");
  qunsetenv("QT_IM_MODULE");
  QGuiApplication::setDesktopSettingsAware(false);
  const QtMessageHandler usual = qInstallMessageHandler(printUnlessAboutTheDesktop);
  auto application = std::make_shared<HeadlessApplication>();
  qInstallMessageHandler(usual);
  static_cast<void>(std::setlocale(LC_NUMERIC, "C"));
  return application;
}

}  // namespace fluxarium::render
