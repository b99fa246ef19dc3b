#include "gui/application.h"

#include <fmt/format.h>
#include <QApplication>
#include <QOpenGLContext>
#include <QSurfaceFormat>

#include <array>
#include <clocale>
#include <cstdlib>
#include <stdexcept>

#include "render/gl_context.h"

namespace fluxarium::gui {
namespace {

constexpr const char* kWithoutWindow = "`fluxarium run` needs no display, and makes the same pictures.";

/// Qt aborts when it cannot reach the display, and nothing can be thrown through it.
void reportStartUp(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
  if (type == QtFatalMsg) {
    fmt::print(stderr, "fluxarium: cannot open a window on this display. {}\n", kWithoutWindow);
    std::_Exit(EXIT_FAILURE);
  }
  if (type == QtWarningMsg || type == QtCriticalMsg) {
    fmt::print(stderr, "fluxarium: {}\n", message.toStdString());
  }
}

void requireOpenGl() {
  const auto wanted = QSurfaceFormat::defaultFormat().version();
  QOpenGLContext context;
  if (!context.create() || context.format().version() < wanted) {
    throw std::runtime_error{
        fmt::format("this display offers no OpenGL {}.{}. Install the graphics card's driver, or Mesa "
                    "(sudo apt install libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1. {}",
                    wanted.first, wanted.second, kWithoutWindow)};
  }
}

}  // namespace

std::unique_ptr<QApplication> makeApplication() {
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
      qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    throw std::runtime_error{fmt::format("there is no display for the window: DISPLAY is not set. {}", kWithoutWindow)};
  }
  QSurfaceFormat::setDefaultFormat(render::surfaceFormat());
  QApplication::setOrganizationName("fluxarium");
  QApplication::setApplicationName("fluxarium");
  QApplication::setApplicationVersion(FLUXARIUM_VERSION);

  // QApplication keeps references to these.
  static int count = 1;
  static std::string name = "fluxarium";
  static std::array<char*, 2> arguments{name.data(), nullptr};
  const QtMessageHandler usual = qInstallMessageHandler(reportStartUp);
  auto application = std::make_unique<QApplication>(count, arguments.data());
  qInstallMessageHandler(usual);
  // It has adopted the system's locale, in which numbers may have decimal commas.
  std::setlocale(LC_NUMERIC, "C");
  requireOpenGl();
  return application;
}

}  // namespace fluxarium::gui
