#include "compute/run/interrupter.h"

namespace fluxarium {

Interrupter::Interrupter() : thread_{[this](const std::stop_token& stop) { watch(stop); }} {}

void Interrupter::urge() {
  const std::scoped_lock lock{mutex_};
  if (!deadline_) {
    deadline_ = Playback::Clock::now() + kPatience;
    urged_.notify_one();
  }
}

void Interrupter::quit() {
  const std::scoped_lock lock{mutex_};
  quitting_ = true;
  source_.request_stop();
}

std::stop_token Interrupter::renew() {
  const std::scoped_lock lock{mutex_};
  deadline_.reset();
  if (source_.stop_requested() && !quitting_) {
    source_ = {};
  }
  return source_.get_token();
}

void Interrupter::watch(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (!stop.stop_requested()) {
    const auto deadline = deadline_;
    const auto hasMoved = [&] { return deadline_ != deadline; };
    if (!deadline) {
      urged_.wait(lock, stop, hasMoved);
    } else if (!urged_.wait_until(lock, stop, *deadline, hasMoved)) {
      source_.request_stop();
      deadline_.reset();
    }
  }
}

}  // namespace fluxarium
