#pragma once

#include "compute/run/frame.h"
#include "gui/plots/plot.h"

namespace fluxarium::gui {

/// A frame's profile, which it must have, against the distance from the line's start. Its note says where the ends are.
Plot profilePlotOf(const Frame& frame);

}  // namespace fluxarium::gui
