#include "gui/bench/watching.h"

#include <QApplication>
#include <QEventLoop>

#include <cmath>

#include "gui/application.h"
#include "gui/bench/driving.h"
#include "gui/main_window.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

void awaitStep(Session& session, std::int64_t step) {
  QEventLoop loop;
  QTimer look;
  QObject::connect(&look, &QTimer::timeout, [&] {
    if (session.runner().status().step == step) {
      loop.quit();
    } else if (!session.isAlive() || session.hasBlownUp()) {
      loop.exit(1);
    }
  });
  look.setTimerType(Qt::PreciseTimer);
  look.start(2ms);
  if (loop.exec() != 0) {
    throw std::runtime_error{"the run in the window broke down"};
  }
}

WatchedRun watch(MainWindow& window, std::int64_t steps, bool drags) {
  Viewport& view = window.viewport();
  const int middle = view.width() / 2;
  const Clock::time_point start = Clock::now();
  QTimer hand;
  QObject::connect(&hand, &QTimer::timeout, [&] {
    sendMouse(view, QEvent::MouseMove, middle + static_cast<int>(200 * std::sin(2 * secondsSince(start))));
  });
  int frames = 0;
  std::pair<std::int64_t, std::int64_t> counted{0, view.paintCount()};
  QObject::connect(&view, &QOpenGLWidget::frameSwapped, &hand, [&] {
    const std::int64_t step = view.frame() != nullptr ? view.frame()->step : 0;
    if (view.paintCount() != counted.second && (drags || step != counted.first)) {
      counted = {step, view.paintCount()};
      ++frames;
    }
  });
  if (drags) {
    sendMouse(view, QEvent::MouseButtonPress, middle);
    hand.start(16ms);
  }
  window.session().runSteps(steps);
  awaitStep(window.session(), steps);
  const double seconds = secondsSince(start);
  if (drags) {
    sendMouse(view, QEvent::MouseButtonRelease, middle);
  }
  return {seconds, frames / seconds};
}

}  // namespace

std::vector<WatchedRun> measureWatching(LaunchOptions options, std::int64_t steps, bool drags, int repeats) {
  options.goal = Goal{.steps = 0};
  const auto application = makeApplication();
  MainWindow window{options};
  window.resize(1920, 1080);
  window.show();
  awaitPicture(window.viewport(), 0);
  std::vector<WatchedRun> runs;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    if (repeat > 0) {
      window.session().pause();
      window.session().reset();
      awaitStep(window.session(), 0);
    }
    window.session().setSpeed(Runner::kUnlimitedSpeed);
    idle(1100ms);  // Until the view has stopped hurrying after that change.
    runs.push_back(watch(window, steps, drags));
  }
  return runs;
}

}  // namespace fluxarium::gui
