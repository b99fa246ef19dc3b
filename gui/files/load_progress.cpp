#include "gui/files/load_progress.h"

#include <utility>

#include "gui/notices.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

using Topic = Notices::Topic;

constexpr qint64 kQuietMs = 250;

}  // namespace

LoadProgress::LoadProgress(Session& session, Notices& notices)
    : QObject{&notices}, session_{&session}, notices_{&notices} {
  connect(&session, &Session::polled, this, &LoadProgress::follow);
  age_.start();
}

void LoadProgress::follow() {
  const SceneLoader& loader = session_->loader();
  const Status& status = session_->status();
  if (!loader.isBusy() && status.stage.empty()) {
    age_.restart();
    announced_ = false;
    notices_->dismiss(Topic::Reading);
    return;
  }
  // A notice that came sooner would mostly only flicker, and one that was dismissed stays away.
  if (!age_.hasExpired(kQuietMs) || (std::exchange(announced_, true) && notices_->text(Topic::Reading).isEmpty())) {
    return;
  }
  const Progress progress = loader.isBusy() ? loader.progress() : Progress{status.stage, status.stageDone};
  QString text = loader.isBusy() ? loader.message() : "Starting “" + toQt(session_->scene()->title) + "”…";
  if (!progress.stage.empty() && !text.startsWith(toQt(progress.stage))) {
    text += "\n" + toQt(progress.stage);
  }
  if (text != notices_->text(Topic::Reading)) {
    notices_->post(Topic::Reading, Notices::Tone::Hint, text, {{"Cancel", [this] { session_->cancelLoad(); }}});
  }
  notices_->setProgress(Topic::Reading, progress.done.value_or(Notices::kBusy));
}

}  // namespace fluxarium::gui
