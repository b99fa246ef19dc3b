#include "gui/launch.h"

#include <fmt/format.h>
#include <QApplication>

#include <cstdlib>

#include "compute/run/interrupt_watch.h"
#include "gui/application.h"
#include "gui/files/opening_window.h"
#include "gui/files/resumption.h"
#include "gui/main_window.h"
#include "gui/pictures/captures.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr int kInterruptedStatus = 130;
constexpr std::chrono::milliseconds kInterruptPoll{100};
/// An input that is read sooner needs no window of its own.
constexpr std::chrono::milliseconds kQuietTime{400};

void print(const QString& message) {
  fmt::print(stderr, "{}\n", message.toStdString());
}

int showWindow(const LaunchOptions& options) {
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
  poll.stop();

  // After a signal, a recording is still open, and no one is looking at the window.
  for (const auto outcome : {&Captures::succeeded, &Captures::noted, &Captures::failed}) {
    QObject::connect(&window.captures(), outcome, print);
  }
  for (const auto outcome : {&SceneFiles::saved, &SceneFiles::failed}) {
    QObject::connect(&window.files(), outcome, print);
  }
  window.captures().finishAll();
  const bool saved = window.files().finish(status == kInterruptedStatus);
  return saved ? status : EXIT_FAILURE;
}

int prepareAndShow(const std::string& name, const std::function<LaunchOptions()>& prepare) {
  const InterruptWatch watch;
  Loading<LaunchOptions> loading{prepare};
  std::unique_ptr<QApplication> application;
  if (!loading.isDone(kQuietTime)) {
    try {
      application = makeApplication();
    } catch (const std::runtime_error&) {
      // Reported below, unless the input has a fault, which comes first.
    }
    const auto isOver = [&](std::chrono::milliseconds patience) {
      return loading.isDone(patience) || InterruptWatch::interrupted();
    };
    if (application && !isOver({}) && !showOpeningWindow(fromPath(name), [&] {
          return isOver({}) ? std::nullopt : std::optional{loading.progress()};
        })) {
      return kInterruptedStatus;
    }
    while (!isOver(kInterruptPoll)) {
    }
  }
  if (InterruptWatch::interrupted()) {
    return kInterruptedStatus;
  }
  const LaunchOptions options = loading.take();
  if (!application) {
    application = makeApplication();
  }
  return showWindow(options);
}

}  // namespace

void takeUp(const Input& input, LaunchOptions& options) {
  options.scene = input.toRun;
  options.takenUp = input;
  if (!input.run) {
    return;
  }
  const Checkpoint& checkpoint = input.run->saved.checkpoint;
  if (input.run->replays) {
    options.goal = options.goal.value_or(Goal{.steps = checkpoint.course.end.step});
  } else if (options.goal) {
    options.goal->steps += std::min(checkpoint.at.step, Goal{}.steps - options.goal->steps);
  } else if (options.record.empty()) {
    options.goal = Goal{.steps = checkpoint.at.step};
  }
}

int runWindow(const LaunchOptions& options) {
  return runWindow({}, [options] { return options; });
}

int runWindow(const std::string& name, const std::function<LaunchOptions()>& prepare) {
  const int status = prepareAndShow(name, prepare);
  if (SceneLoader::hasThreads()) {
    // Everything has been written. A reader may be slow to stop, and must not see static objects being destroyed.
    std::_Exit(status);
  }
  return status;
}

}  // namespace fluxarium::gui
