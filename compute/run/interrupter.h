#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "compute/run/pace.h"

namespace fluxarium {

/// Asks the worker to abandon a step that has kept someone waiting for kPatience. Shorter steps are left to finish, so
/// a run goes on under a stream of edits.
class Interrupter {
public:
  Interrupter();

  /// From any thread: someone now waits for the worker.
  void urge();
  /// Stops the present token, and every later one, at once.
  void quit();
  /// The worker is about to attend to everyone who waits. Returns the token for the work that follows that.
  std::stop_token renew();

private:
  void watch(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any urged_;
  std::optional<Playback::Clock::time_point> deadline_;
  std::stop_source source_;
  bool quitting_ = false;
  std::jthread thread_;
};

}  // namespace fluxarium
