#pragma once

#include <QObject>
#include <QTimer>

#include <future>

#include "gui/editing/editor.h"

namespace fluxarium::gui {

/// What an Attempt comes to.
struct Trial {
  Alteration alteration;
  ScenePtr version;            ///< Null if it is faulty.
  std::optional<Piece> piece;  ///< What results.
  bool restarts = false;
  QString fault;
};

/// An edit that the pointer is still shaping. A live one is in force all along; any other is only tried out, on
/// another thread, until it is finished.
class Draft : public QObject {
  Q_OBJECT

public:
  explicit Draft(Editor& editor);

  bool isOpen() const { return start_ != nullptr; }
  /// The scene as it was at the beginning.
  const ScenePtr& start() const { return start_; }
  /// The last that was right, with the fault of any since.
  const Trial& trial() const { return trial_; }
  /// Whether the picture shows it already.
  bool isInForce() const { return trial_.version == inForce_; }

  void begin(const QString& name, bool isLive);
  /// `attempt` is made on the scene as it was at the beginning, in place of the one before.
  void update(Attempt attempt);
  void finish();
  void cancel();

signals:
  /// Also when it has closed, as it does by itself if something else changes the scene.
  void changed();

private:
  void close();
  void launch();
  void collect();
  void show(Trial trial);

  Editor* editor_;
  QString name_;
  bool isLive_ = false;
  ScenePtr start_;
  ScenePtr inForce_;
  Attempt attempt_;
  Attempt lastRight_;
  Trial trial_;
  std::future<Trial> running_;
  Attempt runningAttempt_;  ///< Empty once its result is of no use.
  bool hasNewer_ = false;
  QTimer timer_;
};

}  // namespace fluxarium::gui
