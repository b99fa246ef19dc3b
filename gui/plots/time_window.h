#pragma once

#include "compute/scene/parameter.h"

namespace fluxarium::gui {

class Session;

/// The stretch of time that a plot shows while it follows the run.
class TimeWindow {
public:
  /// Suits its length to the speed of a run that has samples up to `last`. Returns whether that has changed.
  bool followSpeed(const Session& session, double last);
  /// It holds `now`, and what it can of curves that go on to `last`.
  Range range(const Session& session, double now, double last) const;

private:
  double longest_ = 1;
  double speedAsked_ = 0;
  bool outOfReach_ = false;  ///< The solver is so much slower than that speed that its curves would be a sliver.
};

}  // namespace fluxarium::gui
