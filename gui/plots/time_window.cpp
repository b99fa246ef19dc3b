#include "gui/plots/time_window.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/run/simulation.h"
#include "gui/plots/axis.h"
#include "gui/session.h"

namespace fluxarium::gui {
namespace {

constexpr double kSecondsOfPlayback = 10;
constexpr double kShortestShare = 0.02;

}  // namespace

bool TimeWindow::followSpeed(const Session& session, double last) {
  double longest = kSecondsOfPlayback * session.scene()->speed;
  const double measured = kSecondsOfPlayback * session.status().speed;
  if (std::exchange(speedAsked_, session.speed()) != session.speed()) {
    outOfReach_ = false;
  } else if (session.isRunning() && measured > 0) {
    outOfReach_ = measured < longest / (outOfReach_ ? 10 : 40);
  }
  if (std::isinf(session.speed())) {
    // The measured speed wavers, so the window follows it only when it is far out.
    const bool farOut = measured > 0 && (measured > 2 * longest_ || measured < longest_ / 4);
    longest = session.isRunning() && farOut ? roundUpToStep(measured) : longest_;
  } else if (outOfReach_) {
    // What took so long to work out stays in sight: the window grows with the run, up to the one asked for.
    const double reached = std::max(measured, last);
    const bool farOut = reached > 0 && (reached > longest_ || reached < longest_ / 4);
    longest = std::min(longest, farOut ? roundUpToStep(reached) : longest_);
  }
  return std::exchange(longest_, longest) != longest;
}

Range TimeWindow::range(const Session& session, double now, double last) const {
  const Model& model = *session.scene()->model;
  if (const double end = model.endTime().value_or(0); end > 0) {
    return {0, std::max(end, last)};
  }
  // It grows with the run in round steps. A run that has an end of its own stays in sight from its start.
  const double grown = roundUpToStep(std::max(last, kShortestShare * longest_));
  const double length = model.hasOwnEnd() && last > longest_ ? grown : std::min(longest_, grown);
  const double from = std::max(0.0, std::min(last, now + length / 4) - length);
  return {from, from + length};
}

}  // namespace fluxarium::gui
