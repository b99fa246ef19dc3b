#include "gui/files/autosave.h"

#include <algorithm>
#include <utility>

#include "gui/files/autosave_record.h"
#include "gui/files/run_writer.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::seconds kSceneDelay{1};
constexpr std::chrono::seconds kRunInterval{30};
/// The wait after a copy of the run, over the time that it took: writing takes a fiftieth of one thread at most.
constexpr int kRestPerWork = 50;

}  // namespace

Autosave::Autosave(Session& session, RunWriter& writer)
    : session_{&session}, writer_{&writer}, record_{freshAutosave()}, runInterval_{kRunInterval} {
  pool_.setMaxThreadCount(1);
  sceneTimer_.setSingleShot(true);
  runTimer_.setSingleShot(true);
  connect(&session, &Session::opened, this, &Autosave::adoptRecovered);
  connect(&session, &Session::started, this, &Autosave::forgetRun);
  connect(&session, &Session::changed, this, [this] {
    if (!sceneTimer_.isActive() && (lock_ || session_->hasEditsToLose())) {
      sceneTimer_.start(kSceneDelay);
    }
  });
  connect(&sceneTimer_, &QTimer::timeout, this, &Autosave::saveScene);
  connect(&runTimer_, &QTimer::timeout, this, &Autosave::saveRun);
}

Autosave::~Autosave() {
  pool_.waitForDone();
  writer_->wait();
  if (lock_ && std::uncaught_exceptions() == 0) {
    // The lock must outlast the record, and complains if its own file goes first.
    std::error_code ignored;
    std::filesystem::remove(record_, ignored);
    lock_.reset();
    removeAutosave(record_);
  }
}

void Autosave::setRunInterval(std::chrono::milliseconds interval) {
  runInterval_ = interval;
  runTimer_.start(interval);
}

bool Autosave::leave() {
  writer_->finish();
  saveScene();
  saveRun();
  writer_->finish();
  writer_->wait();
  pool_.waitForDone();
  left_ = true;
  lock_.reset();
  std::error_code ignored;
  return std::filesystem::exists(record_, ignored);
}

void Autosave::reclaim() {
  left_ = false;
  lock();
}

void Autosave::adoptRecovered() {
  const std::filesystem::path& recovered = session_->source().autosave;
  if (recovered.empty() || recovered == record_) {
    return;
  }
  if (std::unique_ptr<QLockFile> lock = lockAutosave(recovered)) {
    pool_.waitForDone();
    if (lock_) {
      writer_->then([old = record_] { removeAutosave(old); });
    }
    lock_ = std::move(lock);
    record_ = recovered;
    recovering_ = true;
  }
}

void Autosave::forgetRun() {
  ++runNumber_;
  runSavedAt_.reset();
  runTimer_.start(runInterval_);
  if (std::exchange(recovering_, false)) {
    if (session_->status().end.step > 0) {
      runSavedAt_ = Instant{session_->status().step, session_->status().time};
    }
  } else if (lock_) {
    writer_->then([file = runFileOf(record_)] {
      std::error_code ignored;
      std::filesystem::remove(file, ignored);
    });
  }
}

bool Autosave::lock() {
  if (!lock_ && !left_) {
    lock_ = lockAutosave(record_);
    if (!lock_) {
      conclude("cannot write in " + fromPath(record_.parent_path()));
    }
  }
  return lock_ != nullptr;
}

void Autosave::saveScene() {
  sceneTimer_.stop();
  if (!lock()) {
    return;
  }
  Source source = session_->source();
  source.lacksEdits = session_->hasEditsToLose();
  pool_.start([this, record = record_, scene = session_->latestVersion(), source] {
    try {
      writeAutosave(record, *scene, source);
    } catch (const std::exception& error) {
      QMetaObject::invokeMethod(
          this, [this, cause = toQt(error.what())] { conclude(cause); }, Qt::QueuedConnection);
    }
  });
}

void Autosave::saveRun() {
  runTimer_.start(runInterval_);
  const Status status = session_->runner().status();
  const ScenePtr scene = session_->latestVersion();
  const bool isNews = runSavedAt_ != Instant{status.step, status.time} || sceneOfRun_ != scene;
  // A run that has blown up must not take the place of a copy that can go on.
  if (!isNews || status.end.step == 0 || !session_->isAlive() || session_->hasBlownUp() || writer_->isBusy() ||
      !lock()) {
    return;
  }
  saveScene();
  runTimer_.stop();
  const auto done = [this, scene, number = runNumber_](const RunWriter::Outcome& outcome) {
    runTimer_.start(std::max(runInterval_, kRestPerWork * outcome.took));
    if (number == runNumber_ && outcome.error.isEmpty()) {
      runSavedAt_ = outcome.at;
      sceneOfRun_ = scene;
    }
    if (session_->isAlive()) {  // If not, that is the news.
      conclude(outcome.error);
    }
  };
  writer_->save({runFileOf(record_), done, [scene, record = record_] {
                   return std::map<std::string, std::string>{{kSceneLabel, autosavedText(*scene, record)}};
                 }});
}

void Autosave::conclude(const QString& error) {
  if (!std::exchange(failing_, !error.isEmpty()) && failing_) {
    emit failed("Autosave has failed, so a crash could lose your work: " + error);
  }
}

}  // namespace fluxarium::gui
