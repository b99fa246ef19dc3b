#pragma once

#include <map>
#include <string>
#include <vector>

#include "compute/reservoir/flow/bore_plan.h"
#include "compute/run/state.h"

namespace fluxarium::reservoir {

/// The heads that the last step's flows left in each bore, which hold through the next. Heads and flows cannot simply
/// be brought to agree: in a gas injector that is open to oil, each turns the other round.
class HeadMemory {
public:
  /// Gives `plan` the heads of each well that is still the same bore, with the same connections open.
  void recall(const std::vector<Well>& wells, BorePlan& plan) const;
  /// In place of all that it held.
  void keep(const std::vector<Well>& wells, const BorePlan& plan);

  void save(State& state) const;
  /// Throws InputError if the state does not fit.
  static HeadMemory restored(const State& state);

private:
  struct Entry {
    int cell = 0;
    int injected = -1;  ///< The phase; -1 in a producer.
    double referenceDepth = 0;
    double head = 0;
  };

  static Entry entryOf(const Bore& bore, const Perforation& perforation);

  std::map<std::string, std::vector<Entry>> byWell_;
};

}  // namespace fluxarium::reservoir
