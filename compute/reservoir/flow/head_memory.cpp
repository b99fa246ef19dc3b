#include "compute/reservoir/flow/head_memory.h"

namespace fluxarium::reservoir {

HeadMemory::Entry HeadMemory::entryOf(const Bore& bore, const Perforation& perforation) {
  return {perforation.cell, bore.isInjector ? bore.phase : -1, bore.referenceDepth, perforation.head};
}

void HeadMemory::recall(const std::vector<Well>& wells, BorePlan& plan) const {
  for (std::size_t w = 0; w < wells.size(); ++w) {
    Bore& bore = plan.bores[w];
    const auto known = byWell_.find(wells[w].name);
    bore.knowsHeads = known != byWell_.end() && std::ssize(known->second) == bore.openCount;
    for (int k = 0; bore.knowsHeads && k < bore.openCount; ++k) {
      Perforation& perforation = plan.perforations[bore.first + k];
      const Entry& was = known->second[k];
      const Entry is = entryOf(bore, perforation);
      bore.knowsHeads = is.cell == was.cell && is.injected == was.injected && is.referenceDepth == was.referenceDepth;
      perforation.head = was.head;
    }
  }
}

void HeadMemory::keep(const std::vector<Well>& wells, const BorePlan& plan) {
  byWell_.clear();
  for (std::size_t w = 0; w < wells.size(); ++w) {
    const Bore& bore = plan.bores[w];
    for (int k = 0; k < bore.openCount; ++k) {
      byWell_[wells[w].name].push_back(entryOf(bore, plan.perforations[bore.first + k]));
    }
  }
}

void HeadMemory::save(const std::vector<Well>& wells, State& state) const {
  for (const Well& well : wells) {
    const auto known = byWell_.find(well.name);
    store(state, "heads of " + well.name, known == byWell_.end() ? std::vector<Entry>{} : known->second);
  }
}

HeadMemory HeadMemory::restored(const std::vector<Well>& wells, const State& state) {
  HeadMemory memory;
  for (const Well& well : wells) {
    const std::string name = "heads of " + well.name;
    const std::size_t count = state.contains(name) ? state.at(name).size() / sizeof(Entry) : 0;
    memory.byWell_[well.name] = fetch<Entry>(state, name, count);
  }
  return memory;
}

}  // namespace fluxarium::reservoir
