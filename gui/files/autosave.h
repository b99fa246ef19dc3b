#pragma once

#include <QLockFile>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <filesystem>
#include <memory>
#include <optional>

#include "compute/run/course.h"

namespace fluxarium::gui {

class RunWriter;
class Session;

/// Keeps a copy of the scene's edits and of the run, which outlasts a crash. It goes when this object does.
class Autosave : public QObject {
  Q_OBJECT

public:
  Autosave(Session& session, RunWriter& writer);
  ~Autosave() override;
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;

  const std::filesystem::path& record() const { return record_; }
  /// Where the copy of the run stands, if there is one.
  std::optional<Instant> runSavedAt() const { return runSavedAt_; }
  /// The least time between two copies of the run.
  void setRunInterval(std::chrono::milliseconds interval);

  /// Completes the copy, with the run as it is now if it is alive, and leaves it to a later window. Returns whether the
  /// scene is in it.
  bool leave();
  /// Takes the copy back after leave().
  void reclaim();
  bool isLeft() const { return left_; }

signals:
  /// Once, until an autosave has succeeded again.
  void failed(const QString& message);

private:
  void adoptRecovered();
  void forgetRun();
  bool lock();
  void saveScene();
  void saveRun();
  void conclude(const QString& error);

  Session* session_;
  RunWriter* writer_;
  std::filesystem::path record_;
  std::unique_ptr<QLockFile> lock_;  ///< Null until there is something to keep.
  std::optional<Instant> runSavedAt_;
  ScenePtr sceneOfRun_;  ///< The latest version when the run was copied.
  int runNumber_ = 0;
  std::chrono::milliseconds runInterval_;
  bool recovering_ = false;
  bool failing_ = false;
  bool left_ = false;
  QTimer sceneTimer_;
  QTimer runTimer_;
  QThreadPool pool_;  ///< For the scene, which must not wait for a big run.
};

}  // namespace fluxarium::gui
