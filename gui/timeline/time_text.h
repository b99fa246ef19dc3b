#pragma once

#include "compute/run/solver.h"
#include "compute/scene/units.h"
#include "gui/text.h"

namespace fluxarium::gui {

/// "12.4 ns", or "730 day" for a solver that counts in days.
inline QString timeText(const Scene& scene, double time) {
  const std::string_view unit = scene.solver->timeUnit;
  return toQt(formatQuantityIn(time, "s", unit == "s" ? "" : unit));
}

}  // namespace fluxarium::gui
