#include "compute/reservoir/flow/advice.h"

#include <fmt/core.h>

namespace fluxarium::reservoir {
namespace {

/// A well on the edge of flowing may stop and start at every step.
constexpr int kMostStallsTold = 3;
constexpr std::int64_t kManyCuts = 200;
constexpr std::string_view kStalls = "stalls of ";

}  // namespace

std::string Advice::nameOfCell(int cell) const {
  const glm::ivec3 index = deck_->grid.indexOfCell(cell) + 1;
  return fmt::format("({}, {}, {})", index.x, index.y, index.z);
}

std::string Advice::pressureText(double pressure) const {
  const DeckUnit unit = unitsOf(deck_->units).pressure;
  return fmt::format("{:.6g} {}", pressure / unit.inSi, unit.label);
}

void Advice::watchWells(const std::vector<Well>& wells, const FieldReport& before,
                        const std::vector<BoreState>& bores) {
  for (std::size_t w = 0; w < bores.size(); ++w) {
    const Well& well = wells[w];
    const bool wasIdle = before.wells[w].control == Control::Idle;
    if (bores[w].control == Control::Idle && !wasIdle && ++stalls_[well.name] <= kMostStallsTold) {
      notes_.push_back({fmt::format(
          "From day {:.6g}, well {} is open but cannot {} at its pressure limit of {}. It will as soon as it can.{}",
          before.time / kDay, well.name, well.isInjector ? "inject" : "produce", pressureText(well.pressureLimit),
          stalls_[well.name] == kMostStallsTold ? " It keeps stopping and starting; from here, see its rates." : "")});
    } else if (wasIdle && bores[w].control > Control::Idle && bulkOf(bores[w].rates) != 0 &&
               stalls_[well.name] < kMostStallsTold) {
      notes_.push_back({fmt::format("From day {:.6g}, well {} flows again.", before.time / kDay, well.name), false});
    }
  }
}

void Advice::watchCut(const Attempt& failed, double time, std::int64_t cuts) {
  if (cuts == kManyCuts) {
    notes_.push_back(
        {fmt::format("By day {:.6g}, {} steps have been cut, the last for cell {}. If its pore volume is "
                     "tiny, MINPV would remove it.",
                     time / kDay, cuts, nameOfCell(failed.worstCell))});
  }
}

void Advice::save(State& state) const {
  for (const auto& [well, count] : stalls_) {
    store(state, std::string{kStalls} + well, std::vector<std::int32_t>{count});
  }
}

Advice Advice::restored(const Case& deck, const State& state) {
  Advice advice{deck};
  for (const auto& [name, bytes] : state) {
    if (name.starts_with(kStalls)) {
      advice.stalls_[name.substr(kStalls.size())] = fetch<std::int32_t>(state, name, 1).front();
    }
  }
  return advice;
}

std::string Advice::describeFailure(const Attempt& failed, const std::vector<Well>& wells, double time, double length,
                                    double pressure) const {
  const std::string well = failed.restlessWell < 0 ? ""
                                                   : fmt::format(", and well {} keeps changing between its limits",
                                                                 wells[failed.restlessWell].name);
  return fmt::format(
      "At day {:.6g}, not even a step of {:.3g} days converges. Cell {} is furthest from balance{}. Check the tables "
      "at "
      "the pressure there, {}, and the limits of the wells nearby.",
      time / kDay, length / kDay, nameOfCell(failed.worstCell), well, pressureText(pressure));
}

}  // namespace fluxarium::reservoir
