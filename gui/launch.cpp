#include "gui/launch.h"

#include <fmt/format.h>
#include <QApplication>

#include <atomic>
#include <csignal>

#include "gui/application.h"
#include "gui/captures.h"
#include "gui/main_window.h"

namespace fluxarium::gui {
namespace {

constexpr int kInterruptedStatus = 130;
constexpr std::chrono::milliseconds kInterruptPoll{100};

std::atomic<bool> interrupted{false};

/// Notes SIGINT and SIGTERM for one scope.
class InterruptWatch {
public:
  InterruptWatch() : onInterrupt_{std::signal(SIGINT, note)}, onTerminate_{std::signal(SIGTERM, note)} {}
  ~InterruptWatch() {
    std::signal(SIGINT, onInterrupt_);
    std::signal(SIGTERM, onTerminate_);
  }
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;

private:
  using Handler = void (*)(int);
  static void note(int /*signal*/) { interrupted = true; }

  Handler onInterrupt_;
  Handler onTerminate_;
};

}  // namespace

int runWindow(const LaunchOptions& options) {
  interrupted = false;
  const InterruptWatch watch;
  const auto application = makeApplication();
  MainWindow window{options};
  QTimer poll;
  QObject::connect(&poll, &QTimer::timeout, [] {
    if (interrupted) {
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

}  // namespace fluxarium::gui
