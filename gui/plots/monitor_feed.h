#pragma once

#include <QObject>

#include <chrono>
#include <future>
#include <memory>

#include "compute/run/results.h"

namespace fluxarium::gui {

class Session;

/// Asks the run what its monitors have found whenever it has moved, but so seldom that the solver hardly slows.
class MonitorFeed : public QObject {
  Q_OBJECT

public:
  explicit MonitorFeed(Session& session);

  /// Null until there are any of the present run.
  const std::shared_ptr<const Results>& results() const { return results_; }
  /// Nothing is asked while no one looks.
  void setWanted(bool wanted) { wanted_ = wanted; }
  /// Those so far belong to a run that is over.
  std::shared_ptr<const Results> takeResults();

signals:
  void arrived();

private:
  using Clock = std::chrono::steady_clock;

  struct Answer {
    std::shared_ptr<const Results> results;
    Clock::duration took{};
  };

  void poll();

  Session* session_;
  std::shared_ptr<const Results> results_;
  std::future<Answer> pending_;
  Clock::time_point next_;
  std::int64_t stepAsked_ = -1;
  bool wanted_ = false;
};

/// All of them, whole. To be read on another thread, which the future keeps waiting for the worker.
std::shared_future<std::shared_ptr<const Results>> askForResults(Session& session);

}  // namespace fluxarium::gui
