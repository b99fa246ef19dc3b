#include "gui/launch.h"

#include <fmt/format.h>
#include <QApplication>

#include <cstdlib>

#include "compute/run/interrupt_watch.h"
#include "gui/application.h"
#include "gui/main_window.h"
#include "gui/pictures/captures.h"

namespace fluxarium::gui {
namespace {

constexpr int kInterruptedStatus = 130;
constexpr std::chrono::milliseconds kInterruptPoll{100};

int showWindow(const LaunchOptions& options) {
  const InterruptWatch watch;
  const auto application = makeApplication();
  MainWindow window{options};
  QTimer poll;
  QObject::connect(&poll, &QTimer::timeout, [] {
    if (InterruptWatch::interrupted()) {
      QApplication::exit(kInterruptedStatus);
    }
  });
  poll.start(kInterruptPoll);
  window.show();
  window.activateWindow();  // With no window manager, shortcuts would otherwise wait for a click.
  const int status = QApplication::exec();

  // After a signal, a recording is still open, and no one is looking at the window.
  for (const auto outcome : {&Captures::succeeded, &Captures::noted, &Captures::failed}) {
    QObject::connect(&window.captures(), outcome,
                     [](const QString& message) { fmt::print(stderr, "{}\n", message.toStdString()); });
  }
  window.captures().finishAll();
  return status;
}

}  // namespace

int runWindow(const LaunchOptions& options) {
  const int status = showWindow(options);
  if (SceneLoader::hasThreads()) {
    // Everything has been written. The reader cannot be stopped, and must not see static objects being destroyed.
    std::_Exit(status);
  }
  return status;
}

}  // namespace fluxarium::gui
