#include "gui/window_notices.h"

#include <algorithm>

#include "compute/run/simulation.h"
#include "gui/editing/placing_tool.h"
#include "gui/flight.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/pictures/captures.h"
#include "gui/run_notes.h"
#include "gui/text.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

using Tone = Notices::Tone;
using Topic = Notices::Topic;

constexpr std::size_t kMostWarningsShown = 4;
constexpr const char* kFlyingHint =
    "Flying: W A S D or arrows move · Q E down and up · Shift hurries · drag to look · Esc ends";

void showEnd(const Session& session, Notices& notices) {
  const bool ended = session.isAtEnd() && session.scene()->model->endTime();
  notices.post(Topic::End, Tone::News, ended ? "The schedule has ended. Run plays it again, with your changes." : "");
}

QString summaryOf(const std::vector<std::string>& warnings) {
  QStringList lines;
  for (std::size_t i = 0; i < std::min(warnings.size(), kMostWarningsShown); ++i) {
    lines << toQt(warnings[i]);
  }
  if (warnings.size() > kMostWarningsShown) {
    lines << QStringLiteral("… and %1 more, which `fluxarium run` lists.").arg(warnings.size() - kMostWarningsShown);
  }
  return lines.join('\n');
}

}  // namespace

void connectNotices(MainWindow& window) {
  Session* session = &window.session();
  Notices* notices = &window.notices();
  const auto poster = [notices](Topic topic, Tone tone) {
    return [notices, topic, tone](const QString& text) { notices->post(topic, tone, text); };
  };
  QObject::connect(session, &Session::refused, notices, poster(Topic::SceneError, Tone::Error));
  QObject::connect(session, &Session::accepted, notices, [notices] { notices->dismiss(Topic::SceneError); });
  QObject::connect(session, &Session::blewUp, notices, [notices](const QString& cause) {
    notices->post(Topic::BlowUp, Tone::Error,
                  cause + "\nThe run is paused. Go back on the timeline, or Run or Reset to start from time zero.");
  });
  QObject::connect(session, &Session::started, notices, [notices] { notices->dismiss(Topic::BlowUp); });
  QObject::connect(session, &Session::sought, notices, [=] {
    if (!session->hasBlownUp()) {
      notices->dismiss(Topic::BlowUp);
    }
  });
  QObject::connect(&window.viewport(), &Viewport::failed, notices, poster(Topic::Drawing, Tone::Error));
  QObject::connect(&window.files(), &SceneFiles::saved, notices, poster(Topic::Output, Tone::News));
  QObject::connect(&window.files(), &SceneFiles::failed, notices, poster(Topic::OutputError, Tone::Error));
  QObject::connect(&window.captures(), &Captures::succeeded, notices, poster(Topic::Output, Tone::News));
  QObject::connect(&window.captures(), &Captures::noted, notices, poster(Topic::Output, Tone::Warning));
  QObject::connect(&window.captures(), &Captures::failed, notices, poster(Topic::OutputError, Tone::Error));
  QObject::connect(session, &Session::exported, notices, poster(Topic::Output, Tone::News));
  QObject::connect(session, &Session::exportFailed, notices, poster(Topic::OutputError, Tone::Error));
  QObject::connect(&window.flight(), &Flight::activeChanged, notices,
                   [notices](bool active) { notices->post(Topic::Tool, Tone::Hint, active ? kFlyingHint : ""); });
  QObject::connect(&window.placingTool(), &PlacingTool::hinted, notices, poster(Topic::Tool, Tone::Hint));
  QObject::connect(&window.placingTool(), &PlacingTool::missed, notices, poster(Topic::Placing, Tone::Warning));
  QObject::connect(session, &Session::runningChanged, notices, [=] { showEnd(*session, *notices); });
  QObject::connect(session, &Session::started, notices, [=] { showEnd(*session, *notices); });
  // Only when they change, so that a dismissal holds.
  QObject::connect(session, &Session::changed, notices, [=, shown = std::vector<std::string>{}]() mutable {
    if (shown != session->scene()->warnings) {
      shown = session->scene()->warnings;
      notices->post(Topic::SceneWarnings, Tone::Warning, summaryOf(shown));
    }
  });
  new RunNotes{*session, *notices};
  notices->post(Topic::Backend, Tone::Warning, toQt(window.options().backendWarning));
}

}  // namespace fluxarium::gui
