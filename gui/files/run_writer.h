#pragma once

#include <QObject>
#include <QThreadPool>

#include <deque>
#include <filesystem>
#include <functional>
#include <map>

#include "compute/run/course.h"

namespace fluxarium::event {
struct SetAside;
}

namespace fluxarium::gui {

class Session;

/// Saves the session's run. The worker only sets it aside; a thread of this object's writes it, one file at a time.
class RunWriter : public QObject {
public:
  struct Outcome {
    QString error;  ///< Empty if the file is complete.
    Instant at;
    std::chrono::milliseconds took{};
  };
  struct Order {
    std::filesystem::path path;
    std::function<void(const Outcome&)> done;                    ///< Called on the GUI thread.
    std::function<std::map<std::string, std::string>()> labels;  ///< Called on the writing thread, if given.
  };

  explicit RunWriter(Session& session);

  /// Saves the run as it is once the commands that were sent before have been applied.
  void save(Order order);
  /// Calls `job` on the writing thread, after the files that are being written.
  void then(const std::function<void()>& job) { pool_.start(job); }
  bool isBusy() const { return unfinished_ > 0; }
  /// Handles events, but for the user's, until every order is done.
  void finish() const;
  /// Blocks until the writing thread is idle.
  void wait() { pool_.waitForDone(); }

private:
  void write(const event::SetAside& run);

  Session* session_;
  std::deque<Order> orders_;  ///< Those that the runner has yet to answer.
  int unfinished_ = 0;
  QThreadPool pool_;
};

}  // namespace fluxarium::gui
