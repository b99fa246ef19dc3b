#include "app/progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "app/common.h"

namespace fluxarium {
namespace {

constexpr const char* kClearLine = "\r\033[K";

}  // namespace

std::string formatWait(double seconds) {
  if (seconds < 120) {
    return fmt::format("{:.0f} s", seconds);
  }
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.3g} h", seconds / 3600);
}

ProgressBar::ProgressBar(const Solver& solver, Instant from, const Goal& goal)
    : solver_{&solver}, from_{from}, goal_{goal}, onTerminal_{isatty(STDERR_FILENO) == 1} {}

void ProgressBar::show(const Status& status) {
  if (!onTerminal_ || status.step <= from_.step) {
    return;
  }
  shown_ = true;
  if (goal_.steps == Goal{}.steps && goal_.until == Goal{}.until) {
    fmt::print(stderr, "{}step {}  t = {}", kClearLine, status.step, formatTime(*solver_, status.time, 3));
    return;
  }
  constexpr int kWidth = 24;
  const double done =
      std::clamp(std::max(static_cast<double>(status.step - from_.step) / static_cast<double>(goal_.steps - from_.step),
                          (status.time - from_.time) / (goal_.until - from_.time)),
                 0.0, 1.0);
  const double spent = std::chrono::duration<double>{std::chrono::steady_clock::now() - begin_}.count();
  fmt::print(stderr, "{}[{:<{}}] {:3.0f} %  t = {}  {} left", kClearLine,
             std::string(static_cast<std::size_t>(done * kWidth), '#'), kWidth, 100 * done,
             formatTime(*solver_, status.time, 3), formatWait(spent * (1 - done) / done));
}

void ProgressBar::clear() {
  if (std::exchange(shown_, false)) {
    std::fputs(kClearLine, stderr);
  }
}

}  // namespace fluxarium
