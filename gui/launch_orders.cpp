#include "gui/launch_orders.h"

#include "compute/run/simulation.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/pictures/captures.h"

namespace fluxarium::gui {
namespace {

std::optional<QSize> sizeOf(const LaunchOptions& options) {
  return options.size ? std::optional{QSize{options.size->width, options.size->height}} : std::nullopt;
}

void endCaptures(MainWindow& window) {
  const LaunchOptions& options = window.options();
  if (!options.record.empty()) {
    window.captures().stopRecording();
  }
  if (!options.screenshot.empty()) {
    window.captures().screenshot(options.screenshot, sizeOf(options));
  }
}

}  // namespace

void followLaunchOrders(MainWindow& window) {
  const LaunchOptions& options = window.options();
  Session& session = window.session();
  QObject::connect(&session, &Session::goalReached, &window, [&window] { endCaptures(window); });
  if (!options.record.empty()) {
    window.captures().record(
        {.path = options.record, .size = sizeOf(options), .fps = options.fps, .interval = options.recordEvery});
  }
  const bool captures = !options.screenshot.empty() || !options.record.empty();
  if (options.goal) {
    session.runTo(*options.goal);
  } else if (captures && options.scene->until) {
    session.runTo({.until = *options.scene->until});
  } else if (captures && options.scene->model->hasOwnEnd()) {
    session.runTo({});
  } else {
    if (!options.screenshot.empty()) {
      window.notices().post(
          Notices::Topic::OutputError, Notices::Tone::Error,
          "No screenshot will be taken, because the run has no end: give --steps, --until or run.until.");
    }
    session.run();
  }
}

}  // namespace fluxarium::gui
