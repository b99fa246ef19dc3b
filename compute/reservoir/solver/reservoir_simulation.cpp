#include "compute/reservoir/solver/reservoir_simulation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/reservoir/results/cell_export.h"
#include "compute/reservoir/solver/drilling.h"
#include "compute/reservoir/solver/read_wells.h"
#include "compute/scene/units.h"

namespace fluxarium::reservoir {
namespace {

/// That of a step which starts at `time`; at the end of the schedule, the last.
int periodAt(const Case& deck, double time) {
  const auto current = std::ranges::upper_bound(deck.schedule, time, {}, &Period::end);
  return static_cast<int>(std::min(current, deck.schedule.end() - 1) - deck.schedule.begin());
}

Conditions conditionsAt(const Setup& setup, double time) {
  return setup.steering.conditionsAt(setup.deck(), periodAt(setup.deck(), time), time);
}

/// Each followed by a zero byte.
void storeNames(State& state, const std::string& array, const std::vector<std::string>& names) {
  std::vector<char> text;
  for (const std::string& name : names) {
    text.insert(text.end(), name.c_str(), name.c_str() + name.size() + 1);
  }
  store(state, array, text);
}

std::vector<std::string> fetchNames(const State& state, const std::string& array) {
  const std::vector<char> text = fetch<char>(state, array, state.contains(array) ? state.at(array).size() : 0);
  requireSound(text.empty() || text.back() == '\0', array);
  std::vector<std::string> names;
  for (std::size_t first = 0; first < text.size(); first += names.back().size() + 1) {
    names.emplace_back(&text[first]);
  }
  return names;
}

Conditions withWellsNamed(const std::vector<std::string>& names) {
  Conditions conditions;
  for (const std::string& name : names) {
    conditions.wells.emplace_back().name = name;
  }
  return conditions;
}

}  // namespace

ReservoirSimulation::ReservoirSimulation(Executor& executor, std::shared_ptr<const ReservoirModel> model)
    : executor_{&executor},
      model_{std::move(model)},
      conditions_{conditionsAt(setup(), 0)},
      vectors_{setup().input->deck, conditions_},
      picture_{executor, setup().input->deck} {
  reservoir_ = std::make_unique<Reservoir>(executor, setup().input->deck, setup().numerics);
  reservoir_->setConditions(conditions_);
  std::ranges::transform(conditions_.wells, std::back_inserter(firstWells_), &Well::name);
  for (const std::string& warning : deck().warnings) {
    notes_.push_back({warning});
  }
  if (std::string warning = missingVectorsWarning(deck()); !warning.empty()) {
    notes_.push_back({std::move(warning)});
  }
}

std::vector<Tally> ReservoirSimulation::tallies() const {
  const Effort& effort = reservoir_->effort();
  return {{"newton_iterations", "Newton iterations", effort.newtonIterations},
          {"linear_iterations", "linear iterations", effort.linearIterations},
          {"cut_steps", effort.cuts == 1 ? "cut step" : "cut steps", effort.cuts}};
}

std::map<std::string, double> ReservoirSimulation::figures() const {
  constexpr PerPhase<const char*> kKeys{"mass_balance_error_water", "mass_balance_error_oil", "mass_balance_error_gas"};
  std::map<std::string, double> figures{{"deck_seconds", setup().input->seconds}};
  double worst = 0;
  for (int phase = 0; phase < kPhases; ++phase) {
    if (deck().fluids.phases.has[phase]) {
      figures[kKeys.at(phase)] = std::abs(report().balanceError[phase]);
      worst = std::max(worst, std::abs(report().balanceError[phase]));
    }
  }
  figures["mass_balance_error"] = worst;
  return figures;
}

std::vector<Note> ReservoirSimulation::takeNotes() {
  std::ranges::move(reservoir_->takeNotes(), std::back_inserter(notes_));
  return std::exchange(notes_, {});
}

Snapshot ReservoirSimulation::snapshot() const {
  return {.conditions = &conditions_, .field = &report(), .cells = [this](int first, int count) {
            return reservoir_->cellReports(first, count);
          }};
}

double ReservoirSimulation::nextStop() const {
  const double reportTime = deck().schedule[periodAt(deck(), time())].end;
  double stop = setup().steering.nextChange(time());
  if (const std::optional<double> until = setup().until; until && !hasReached(*until)) {
    stop = std::min(stop, *until);
  }
  return hasCome(reportTime, stop) ? reportTime : stop;
}

void ReservoirSimulation::steer(const Setup& setup) {
  if (Conditions wanted = conditionsAt(setup, time()); wanted != conditions_) {
    reservoir_->setConditions(wanted);
    conditions_ = std::move(wanted);
  }
}

void ReservoirSimulation::advance(const Goal& goal, Samples& samples, const std::stop_token& stop) {
  const double until = setup().until.value_or(kNoLimit);
  for (std::int64_t done = 0; done < goal.steps && !hasReached(goal.until) && !hasEnded(); ++done) {
    const int period = periodAt(deck(), time());
    const bool wasPastUntil = hasReached(until);
    if (stop.stop_requested() || !reservoir_->step(nextStop(), stop)) {
      return;
    }
    const bool reports = time() >= deck().schedule[period].end;
    if (reports || (hasReached(until) && !wasPastUntil)) {
      samples.times.push_back(time());
      std::ranges::copy(vectors_.row(snapshot()), std::back_inserter(samples.values));
    }
    if (reports && results_) {
      results_->addReport(period, snapshot());
    }
    steer(setup());
  }
}

/// A scene that is saved will drill such a well earlier than this run has.
void ReservoirSimulation::tellOfLateWells(const Steering& next) {
  for (const NewWell& added : next.newWells) {
    const bool isKnown = std::ranges::count(conditions_.wells, added.well.name, &Well::name) > 0;
    if (!isKnown && !hasCome(time(), added.from)) {
      notes_.push_back(
          {fmt::format("{} starts at {} in this run, and at {} in the next", added.well.name,
                       formatQuantityIn(time(), "s", "day", 6), formatQuantityIn(added.from, "s", "day", 6)),
           false});
    }
  }
}

void ReservoirSimulation::retune(std::shared_ptr<const Model> model) {
  const auto next = std::static_pointer_cast<const ReservoirModel>(model);
  tellOfLateWells(next->setup().steering);
  steer(next->setup());
  if (next->setup().numerics != setup().numerics) {
    reservoir_->setNumerics(next->setup().numerics);
  }
  vectors_.addWells(conditions_);
  for (const Well& well : conditions_.wells) {
    if (std::ranges::count(firstWells_, well.name) + std::ranges::count(laterWells_, well.name) == 0) {
      laterWells_.push_back(well.name);
    }
  }
  model_ = next;
}

void ReservoirSimulation::publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) {
  const Moment moment{.values = reservoir_->cellValues(),
                      .wells = conditions_.wells,
                      .wellReports = report().wells,
                      .reportOf = [this](int cell) { return reservoir_->cellReports(cell, 1).front(); }};
  const std::optional<int> picked = picture_.publish(setup().view, moment, request, storage, frame);
  frame.timeUnit = "day";
  if (const int period = periodAt(deck(), time()); std::exchange(scheduledPeriod_, period) != period) {
    scheduled_ = std::make_shared<const FollowedValues>(scheduledValues(*setup().input, period));
  }
  Placing placing = drillingOffers(*setup().input, picked, time());
  placing.followed = scheduled_;
  frame.placing = std::make_shared<const Placing>(std::move(placing));
}

Profile ReservoirSimulation::profile(const Segment& line) {
  return picture_.profile(setup().view, reservoir_->cellValues(), line);
}

void ReservoirSimulation::exportTo(const std::filesystem::path& path) const {
  exportCells(path, deck(), snapshot());
}

void ReservoirSimulation::beginResults(const std::filesystem::path& folder) {
  results_ = std::make_unique<ResultFiles>(folder, setup().input->deck, snapshot());
}

void ReservoirSimulation::finishResults() {
  if (const std::unique_ptr<ResultFiles> results = std::move(results_)) {
    results->finish(snapshot());
  }
}

State ReservoirSimulation::save() const {
  return freeze()();
}

FrozenState ReservoirSimulation::freeze() const {
  Freezer freezer{*executor_};
  store(freezer.state(), "schedule_time", std::vector{time()});
  storeNames(freezer.state(), "first_wells", firstWells_);
  storeNames(freezer.state(), "later_wells", laterWells_);
  reservoir_->save(freezer);
  return freezer.freeze();
}

void ReservoirSimulation::restore(const State& state) {
  const double savedTime = fetch<double>(state, "schedule_time", 1).front();
  requireSound(savedTime >= 0 && std::isfinite(savedTime), "schedule_time");
  std::vector<std::string> firstWells = fetchNames(state, "first_wells");
  std::vector<std::string> laterWells = fetchNames(state, "later_wells");
  SummaryVectors vectors{setup().input->deck, withWellsNamed(firstWells)};
  vectors.addWells(withWellsNamed(laterWells));
  Conditions conditions = conditionsAt(setup(), savedTime);
  reservoir_->restore(state, conditions);

  conditions_ = std::move(conditions);
  vectors_ = std::move(vectors);
  firstWells_ = std::move(firstWells);
  laterWells_ = std::move(laterWells);
}

}  // namespace fluxarium::reservoir
