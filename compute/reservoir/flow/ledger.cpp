#include "compute/reservoir/flow/ledger.h"

#include <algorithm>

#include "compute/run/freezer.h"

namespace fluxarium::reservoir {
namespace {

/// A component that is all but absent is measured against this share of the pore volume.
constexpr double kLeastMeasure = 1e-3;
/// The error that a whole run may gather, and that any one step may add regardless.
constexpr double kRunError = 5e-7;
constexpr double kStepError = 1e-12;

void setRates(Flows& flows, const Well& well, const BoreState& bore, const Voidage& voidage) {
  // A bore that stands still is solved to rounding error, which is not a rate.
  const bool isStill = bore.passage == Passage::None || (bore.holdsRate && bore.held.most == 0);
  for (int c = 0; c < kPhases; ++c) {
    const double rate = isStill || (well.isInjector && c != well.phase) ? 0 : bore.rates[c];
    flows.productionRate[c] = rate > 0 ? rate : 0;
    flows.injectionRate[c] = rate < 0 ? -rate : 0;
  }
  flows.reservoirProductionRate = voidage.of(well, flows.productionRate);
  flows.reservoirInjectionRate = voidage.of(well, flows.injectionRate);
}

void addRates(Flows& sum, const Flows& flows, double share) {
  for (int c = 0; c < kPhases; ++c) {
    sum.productionRate[c] += share * flows.productionRate[c];
    sum.injectionRate[c] += share * flows.injectionRate[c];
  }
  sum.reservoirProductionRate += share * flows.reservoirProductionRate;
  sum.reservoirInjectionRate += share * flows.reservoirInjectionRate;
}

void flowFor(Flows& flows, double time) {
  for (int c = 0; c < kPhases; ++c) {
    flows.produced[c] += time * flows.productionRate[c];
    flows.injected[c] += time * flows.injectionRate[c];
  }
  flows.reservoirProduced += time * flows.reservoirProductionRate;
  flows.reservoirInjected += time * flows.reservoirInjectionRate;
}

}  // namespace

Ledger::Ledger(const Survey& initial)
    : books_{.mean = initial.mean(), .inPlace = initial.contents, .initiallyInPlace = initial.contents} {
  for (int c = 0; c < kPhases; ++c) {
    books_.measure[c] = std::max(initial.contents[c], kLeastMeasure * initial.capacity[c]);
  }
  publish();
}

void Ledger::setWells(const std::vector<Well>& wells) {
  if (std::ranges::equal(names_, wells, {}, {}, &Well::name)) {
    return;
  }
  std::vector<std::string> names;
  std::vector<WellReport> reports;
  for (const Well& well : wells) {
    const auto known = std::ranges::find(names_, well.name);
    names.push_back(well.name);
    reports.push_back(known == names_.end() ? WellReport{} : report_.wells[known - names_.begin()]);
  }
  names_ = std::move(names);
  report_.wells = std::move(reports);
}

PerPhase<Slack> Ledger::slack(double progress) const {
  PerPhase<Slack> slack;
  for (int c = 0; c < kPhases; ++c) {
    const double allowed = kRunError * (0.1 + 0.9 * std::min(progress, 1.0)) * books_.measure[c];
    const double always = kStepError * books_.measure[c];
    slack[c] = {std::min(-allowed - books_.surplus(c), -always), std::max(allowed - books_.surplus(c), always)};
  }
  return slack;
}

void Ledger::enter(double time, const std::vector<Well>& wells, const std::vector<BoreState>& bores,
                   const Voidage& voidage, const Survey& survey) {
  const double step = time - books_.time;
  Flows& field = books_.flows;
  field.productionRate = field.injectionRate = {};
  field.reservoirProductionRate = field.reservoirInjectionRate = 0;
  for (std::size_t w = 0; w < wells.size(); ++w) {
    WellReport& well = report_.wells[w];
    well.control = bores[w].control;
    well.pressure = bores[w].pressure;
    setRates(well.flows, wells[w], bores[w], voidage);
    flowFor(well.flows, step * wells[w].efficiency);
    addRates(field, well.flows, wells[w].efficiency);
  }
  flowFor(field, step);
  books_.time = time;
  books_.mean = survey.mean();
  books_.inPlace = survey.contents;
  for (int c = 0; c < kPhases; ++c) {
    books_.measure[c] = std::max(books_.measure[c], survey.contents[c]);
  }
  publish();
}

void Ledger::publish() {
  report_.time = books_.time;
  report_.pressure = books_.mean.pressure;
  report_.flows = books_.flows;
  report_.inPlace = books_.inPlace;
  report_.initiallyInPlace = books_.initiallyInPlace;
  for (int c = 0; c < kPhases; ++c) {
    report_.balanceError[c] = books_.surplus(c) / books_.measure[c];
  }
}

void Ledger::save(State& state) const {
  static_assert(sizeof(Books) == 240 && sizeof(Flows) == 128, "saved runs hold them as they lie in memory");
  store(state, "field", std::vector{books_});
  // Member by member, since the padding of a WellReport holds no particular bytes.
  std::vector<Control> controls;
  std::vector<double> pressures;
  std::vector<Flows> flows;
  for (const WellReport& well : report_.wells) {
    controls.push_back(well.control);
    pressures.push_back(well.pressure);
    flows.push_back(well.flows);
  }
  store(state, "well_controls", controls);
  store(state, "well_pressures", pressures);
  store(state, "well_flows", flows);
}

void Ledger::restore(const State& state) {
  const auto controls = fetch<Control>(state, "well_controls", names_.size());
  const auto pressures = fetch<double>(state, "well_pressures", names_.size());
  const auto flows = fetch<Flows>(state, "well_flows", names_.size());
  const Books books = fetch<Books>(state, "field", 1).front();
  requireSound(books.time >= 0 && std::isfinite(books.time), "field");
  for (const Control control : controls) {
    requireSound(control >= Control::Closed && control <= Control::ReservoirRate, "well_controls");
  }
  books_ = books;
  for (std::size_t w = 0; w < names_.size(); ++w) {
    report_.wells[w] = {controls[w], pressures[w], flows[w]};
  }
  publish();
}

}  // namespace fluxarium::reservoir
