#include "tests/gui/endurance/watchdog.h"

#include <execinfo.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <utility>

namespace fluxarium::gui {
namespace {

void printOwnStack(int /*signal*/) {
  std::array<void*, 64> places{};
  // NOLINTNEXTLINE(bugprone-signal-handler): safe once backtrace has loaded its library.
  backtrace_symbols_fd(places.data(), backtrace(places.data(), places.size()), STDERR_FILENO);
}

[[noreturn]] void reportHang() {
  std::fputs("It hangs. The watchdog:\n", stderr);
  printOwnStack(0);
  std::signal(SIGUSR2, printOwnStack);
  for (const auto& task : std::filesystem::directory_iterator{"/proc/self/task"}) {
    const int thread = std::stoi(task.path().filename());
    std::fprintf(stderr, "Thread %d:\n", thread);
    tgkill(getpid(), thread, SIGUSR2);
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
  }
  std::abort();
}

}  // namespace

Watchdog::Watchdog(std::chrono::seconds patience)
    : patience_{patience}, thread_{[this](const std::stop_token& stop) { watch(stop); }} {}

void Watchdog::feed() {
  const std::scoped_lock lock{mutex_};
  isFed_ = true;
  fed_.notify_one();
}

void Watchdog::watch(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (fed_.wait_for(lock, stop, patience_, [this] { return std::exchange(isFed_, false); })) {
  }
  if (!stop.stop_requested()) {
    reportHang();
  }
}

}  // namespace fluxarium::gui
