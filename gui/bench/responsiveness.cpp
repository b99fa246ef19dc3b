#include "gui/bench/responsiveness.h"

#include <QApplication>
#include <QSlider>
#include <QStyle>

#include <cmath>

#include "gui/application.h"
#include "gui/bench/driving.h"
#include "gui/editing/scene_panel.h"
#include "gui/main_window.h"
#include "gui/text.h"
#include "gui/timeline/track.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int kMoves = 40;

/// The first that is in sight and acts on the running simulation.
QSlider* liveSlider(MainWindow& window, std::string& key) {
  for (const Parameter& parameter : window.session().scene()->parameters) {
    auto* control = window.parts().scenePanel->findChild<QWidget*>(toQt(parameter.key));
    auto* slider = control != nullptr ? control->findChild<QSlider*>() : nullptr;
    if (slider != nullptr && slider->isVisible() && slider->isEnabled() &&
        parameter.declaration->takesEffect == TakesEffect::NextStep) {
      key = parameter.key;
      return slider;
    }
  }
  return nullptr;
}

std::vector<double> drag(QSlider& slider, MainWindow& window) {
  const int handle = slider.style()->pixelMetric(QStyle::PM_SliderLength, nullptr, &slider);
  const int home = handle / 2 + QStyle::sliderPositionFromValue(slider.minimum(), slider.maximum(), slider.value(),
                                                                slider.width() - handle);
  const int away = home + (2 * home < slider.width() ? 4 : -4);
  std::vector<double> latencies;
  sendMouse(slider, QEvent::MouseButtonPress, home);
  for (int move = 0; move < kMoves; ++move) {
    const ScenePtr before = window.session().scene();
    const std::uint64_t revision = window.viewport().frame()->revision;
    const Clock::time_point start = Clock::now();
    sendMouse(slider, QEvent::MouseMove, move % 2 == 0 ? away : home);
    if (window.session().scene() != before) {
      awaitPicture(window.viewport(), revision + 1);
      latencies.push_back(secondsSince(start));
    }
    idle(std::chrono::milliseconds{20 + move * 7 % 17});  // Out of step with every timer.
  }
  sendMouse(slider, QEvent::MouseButtonRelease, home);
  return latencies;
}

void rewindAndRunOn(MainWindow& window) {
  Track& track = *dynamic_cast<Track*>(window.findChild<QWidget*>("timeline"));
  const double end = window.session().status().time;
  sendMouse(track, QEvent::MouseButtonPress, track.positionOf(end).x());
  for (int move = 1; move <= kMoves / 2; ++move) {
    sendMouse(track, QEvent::MouseMove, track.positionOf(end * (1 - static_cast<double>(move) / kMoves)).x());
    idle(25ms);
  }
  sendMouse(track, QEvent::MouseButtonRelease, track.positionOf(end / 2).x());
  window.session().run();
  idle(500ms);
}

}  // namespace

Responsiveness measureResponsiveness(const LaunchOptions& options, Clock::time_point launched) {
  const auto application = makeApplication();
  MainWindow window{options};
  window.show();
  awaitPicture(window.viewport(), 0);
  Responsiveness result{.firstFrame = secondsSince(launched)};

  QTimer pulse;
  Clock::time_point lastBeat = Clock::now();
  pulse.setTimerType(Qt::PreciseTimer);
  QObject::connect(&pulse, &QTimer::timeout, [&] {
    result.longestStall = std::max(result.longestStall, secondsSince(std::exchange(lastBeat, Clock::now())));
  });
  pulse.start(1ms);

  idle(1s);
  if (QSlider* slider = liveSlider(window, result.slider)) {
    result.latencies = drag(*slider, window);
  }
  rewindAndRunOn(window);
  return result;
}

}  // namespace fluxarium::gui
