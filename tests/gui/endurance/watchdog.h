#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace fluxarium::gui {

/// Unless it is fed within every `patience`, it prints where each thread of the process stands, and aborts.
/// `addr2line -Cfe PROGRAM OFFSET` names the places.
class Watchdog {
public:
  explicit Watchdog(std::chrono::seconds patience);

  void feed();

private:
  void watch(const std::stop_token& stop);

  std::chrono::seconds patience_;
  std::mutex mutex_;
  std::condition_variable_any fed_;
  bool isFed_ = false;
  std::jthread thread_;
};

}  // namespace fluxarium::gui
