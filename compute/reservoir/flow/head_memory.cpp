#include "compute/reservoir/flow/head_memory.h"

namespace fluxarium::reservoir {
namespace {

constexpr std::string_view kPrefix = "heads of ";

}  // namespace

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

void HeadMemory::save(State& state) const {
  static_assert(sizeof(Entry) == 24, "saved runs hold it as it lies in memory");
  for (const auto& [well, entries] : byWell_) {
    store(state, std::string{kPrefix} + well, entries);
  }
}

HeadMemory HeadMemory::restored(const State& state) {
  HeadMemory memory;
  for (const auto& [name, bytes] : state) {
    if (name.starts_with(kPrefix) && !bytes.empty()) {
      memory.byWell_[name.substr(kPrefix.size())] = fetch<Entry>(state, name, bytes.size() / sizeof(Entry));
    }
  }
  return memory;
}

}  // namespace fluxarium::reservoir
