#pragma once

#include <QObject>
#include <QTimer>

#include "gui/files/input.h"
#include "gui/files/loading.h"

namespace fluxarium::gui {

/// Reads scenes on another thread, since an input can take many seconds. Only the latest request is answered.
class SceneLoader : public QObject {
  Q_OBJECT

public:
  using Result = Input;
  using Job = std::function<Result()>;
  using Receiver = std::function<void(const Result&)>;

  SceneLoader();

  /// `job` may outlive this object. `receive` gets its result on this thread; if either throws, failed() says why. A
  /// quick job is answered before this returns. `message` says what it does.
  void start(const QString& message, Job job, Receiver receive);
  /// The job runs on unheeded until it next reports its progress.
  void cancel();
  bool isBusy() const { return loading_ != nullptr; }
  /// These two are for while it is busy.
  const QString& message() const { return message_; }
  Progress progress() const { return loading_->progress(); }
  /// Whether any job in the program is still running, cancelled or not.
  static bool hasThreads() { return loadingThreads > 0; }

signals:
  void failed(const QString& message);

private:
  void collect();

  std::unique_ptr<Loading<Result>> loading_;
  Receiver receive_;
  QString message_;
  QTimer timer_;
};

}  // namespace fluxarium::gui
