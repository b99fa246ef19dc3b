#pragma once

#include <QObject>
#include <QTimer>

#include <functional>
#include <future>

#include "compute/run/scene.h"

namespace fluxarium::gui {

/// Reads scenes on another thread, since an input can take many seconds. Only the latest request is answered.
class SceneLoader : public QObject {
  Q_OBJECT

public:
  struct Result {
    ScenePtr asRead;
    ScenePtr toRun;  ///< That, or an edited version of it.
  };
  using Job = std::function<Result()>;
  using Receiver = std::function<void(const Result&)>;

  SceneLoader();

  /// `job` may outlive this object. `receive` gets its result on this thread; if either throws, failed() says why. A
  /// quick job is answered before this returns, and a slow one is announced with `message`.
  void start(const QString& message, Job job, Receiver receive);
  /// The job runs on unheeded, as nothing can stop it.
  void cancel();
  bool isBusy() const { return result_.valid(); }
  /// Whether any job in the program is still running, cancelled or not.
  static bool hasThreads();

signals:
  /// Empty once there is nothing to wait for.
  void busy(const QString& message);
  void failed(const QString& message);

private:
  void collect();

  std::future<Result> result_;
  Receiver receive_;
  QTimer timer_;
};

}  // namespace fluxarium::gui
