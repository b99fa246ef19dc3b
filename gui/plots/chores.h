#pragma once

#include <QTimer>

#include <functional>
#include <future>
#include <list>
#include <stop_token>

namespace fluxarium::gui {

/// Work that would hold up the GUI thread. Its destructor asks each job to stop, and waits for it.
class Chores {
public:
  /// What the GUI thread does with a job's result.
  using Finish = std::function<void()>;
  using Job = std::function<Finish(const std::stop_token&)>;

  Chores();
  ~Chores() { stop_.request_stop(); }
  Chores(const Chores&) = delete;
  Chores& operator=(const Chores&) = delete;

  /// If `job` throws, `fail` gets the cause on the GUI thread.
  void start(Job job, std::function<void(const QString&)> fail);

private:
  void collect();

  std::stop_source stop_;
  std::list<std::future<Finish>> jobs_;
  QTimer timer_;
};

}  // namespace fluxarium::gui
