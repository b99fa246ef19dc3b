#pragma once

#include <vector>

#include "compute/reservoir/case/case.h"
#include "compute/reservoir/case/reports.h"

namespace fluxarium::reservoir {

/// The surface flows that a deck's WCONHIST and WCONINJH say were observed. Efficiency counts as in a FieldReport.
struct History {
  Flows field;
  std::vector<Flows> wells;  ///< The deck's own, in their order.
};

History historyUntil(const Case& deck, double time);

}  // namespace fluxarium::reservoir
