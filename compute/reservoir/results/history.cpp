#include "compute/reservoir/results/history.h"

#include <algorithm>

namespace fluxarium::reservoir {
namespace {

void observe(Flows& flows, const Well& well, const PerPhase<double>& rates, double rateWeight, double seconds) {
  for (int phase = 0; phase < kPhases; ++phase) {
    (well.isInjector ? flows.injectionRate : flows.productionRate)[phase] += rateWeight * rates[phase];
    (well.isInjector ? flows.injected : flows.produced)[phase] += well.efficiency * seconds * rates[phase];
  }
}

}  // namespace

History historyUntil(const Case& deck, double time) {
  History history;
  history.wells.resize(deck.schedule.front().conditions->wells.size());
  double begin = 0;
  for (const Period& period : deck.schedule) {
    if (begin >= time) {
      break;
    }
    const double seconds = std::min(time, period.end) - begin;
    const double isPresent = time <= period.end ? 1 : 0;
    for (std::size_t index = 0; index < history.wells.size(); ++index) {
      const Well& well = period.conditions->wells[index];
      if (well.observed && (well.status == Well::Status::Open || well.status == Well::Status::Stopped)) {
        observe(history.wells[index], well, *well.observed, isPresent, seconds);
        observe(history.field, well, *well.observed, isPresent * well.efficiency, seconds);
      }
    }
    begin = period.end;
  }
  return history;
}

}  // namespace fluxarium::reservoir
