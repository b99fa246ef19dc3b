#include "compute/reservoir/flow/reservoir.h"

#include <algorithm>

#include "compute/reservoir/flow/advice.h"
#include "compute/reservoir/flow/ledger.h"
#include "compute/reservoir/flow/step_length.h"
#include "compute/run/simulation.h"

namespace fluxarium::reservoir {

class Reservoir::Parts {
public:
  Parts(Executor& executor, std::shared_ptr<const Case> given, const Numerics& chosen)
      : deck{std::move(given)}, numerics{chosen}, equations{executor, *deck}, ledger{equations.survey()} {}

  Attempt attempt(double end, const std::stop_token& stop) {
    equations.begin(end - ledger.report().time, conditions, ledger.mean(), numerics.faceRatios);
    return converge(equations, numerics, ledger.slack(end / deck->schedule.back().end), stop);
  }

  void accept(double end, const Attempt& done) {
    advice.watchWells(conditions.wells, ledger.report(), done.bores);
    equations.accept(conditions.wells);
    ledger.enter(end, conditions.wells, done.bores, equations.voidageAt(ledger.mean()), equations.survey());
  }

  std::shared_ptr<const Case> deck;
  Numerics numerics;
  Conditions conditions;
  Equations equations;
  Ledger ledger;
  StepControl control;
  Effort effort;
  Advice advice{*deck};
};

Reservoir::Reservoir(Executor& executor, std::shared_ptr<const Case> deck, const Numerics& numerics)
    : parts_{std::make_unique<Parts>(executor, std::move(deck), numerics)} {
  setConditions(*parts_->deck->schedule.front().conditions);
}

Reservoir::~Reservoir() = default;

double Reservoir::executorBytes(const Case& deck) {
  constexpr double kOfCell = sizeof(CellRock) + sizeof(SettledCell) + sizeof(Unknowns) + sizeof(Stride) +
                             sizeof(CellInside) + sizeof(CellOutside) + sizeof(Imbalance) + sizeof(CellValues);
  constexpr double kOfBlock = sizeof(Block) + sizeof(Link) + sizeof(int);
  // What the linear solver adds: its vectors, and its copies of the matrix in single precision.
  constexpr double kSolverOfCell = 350;
  constexpr double kSolverOfBlock = 65;
  const double cells = deck.grid.cellCount();
  const double krylovBytes = std::clamp(500e6, 12 * 32 * cells, 40 * 32 * cells);
  return krylovBytes + cells * (kOfCell + kSolverOfCell) +
         (cells + 2.0 * deck.faces.size()) * (kOfBlock + kSolverOfBlock);
}

double Reservoir::hostBytes(const Case& deck) {
  constexpr double kOfBlock = 80;  // While the network is laid out.
  return kOfBlock * (deck.grid.cellCount() + 2.0 * deck.faces.size());
}

void Reservoir::setConditions(const Conditions& conditions) {
  parts_->conditions = conditions;
  parts_->ledger.setWells(conditions.wells);
}

void Reservoir::setNumerics(const Numerics& numerics) {
  parts_->numerics = numerics;
}

bool Reservoir::step(double latest, const std::stop_token& stop) {
  Parts& parts = *parts_;
  const Numerics& numerics = parts.numerics;
  const double now = report().time;
  double wanted = std::min(parts.control.next > 0 ? parts.control.next : numerics.firstStep, numerics.longestStep);
  Effort effort = parts.effort;
  for (bool wasCut = false;; wasCut = true) {
    const double end = endOfStep(now, wanted, latest, numerics.longestStep);
    const Attempt attempt = parts.attempt(end, stop);
    if (attempt.outcome == Attempt::Outcome::Stopped) {
      return false;
    }
    effort.newtonIterations += attempt.iterations;
    effort.linearIterations += attempt.linearIterations;
    const double length = end - now;
    if (attempt.outcome == Attempt::Outcome::Converged) {
      const double change = parts.equations.pressureChange();
      parts.accept(end, attempt);
      parts.control.observe(length, change, attempt.iterations, wasCut);
      parts.control.next = std::max(parts.control.next, numerics.shortestStep);
      ++effort.steps;
      parts.effort = effort;
      return true;
    }
    parts.advice.watchCut(attempt, now, ++effort.cuts);
    if (std::min(wanted, length) <= numerics.shortestStep) {
      parts.effort = effort;
      const double pressure = cellReports(attempt.worstCell, 1).front().pressure;
      throw Instability{parts.advice.describeFailure(attempt, parts.conditions.wells, now, length, pressure)};
    }
    wanted = std::max(kCutFactor * length, numerics.shortestStep);
  }
}

const FieldReport& Reservoir::report() const {
  return parts_->ledger.report();
}

const Effort& Reservoir::effort() const {
  return parts_->effort;
}

std::vector<Note> Reservoir::takeNotes() {
  return parts_->advice.takeNotes();
}

const CellValues* Reservoir::cellValues() {
  return parts_->equations.values();
}

std::vector<CellReport> Reservoir::cellReports(int first, int count) const {
  return parts_->equations.reports(first, count);
}

void Reservoir::save(Freezer& freezer) const {
  static_assert(sizeof(SettledCell) == 72 && sizeof(StepControl) == 24 && sizeof(Effort) == 32,
                "saved runs hold them as they lie in memory");
  State& state = freezer.state();
  freezer.add("cells", parts_->equations.settled(), parts_->deck->initial.size());
  store(state, "next_step", std::vector{parts_->control});
  store(state, "effort", std::vector{parts_->effort});
  parts_->ledger.save(state);
  parts_->equations.heads().save(state);
  parts_->advice.save(state);
}

void Reservoir::restore(const State& state, const Conditions& conditions) {
  const auto cells = fetch<SettledCell>(state, "cells", parts_->deck->initial.size());
  const auto isSound = [](const SettledCell& cell) {
    const Unknowns& x = cell.unknowns;
    return x.meaning >= Third::Gas && x.meaning <= Third::Rv && std::isfinite(x.pressure + x.water + x.third);
  };
  requireSound(std::ranges::all_of(cells, isSound), "cells");
  const auto control = fetch<StepControl>(state, "next_step", 1).front();
  const Effort effort = fetch<Effort>(state, "effort", 1).front();
  requireSound(effort.steps >= 0, "effort");
  HeadMemory heads = HeadMemory::restored(state);
  Advice advice = Advice::restored(*parts_->deck, state);
  Ledger ledger = parts_->ledger;
  ledger.setWells(conditions.wells);
  ledger.restore(state);

  parts_->conditions = conditions;
  parts_->ledger = std::move(ledger);
  parts_->advice = std::move(advice);
  parts_->equations.heads() = std::move(heads);
  parts_->equations.setSettled(cells);
  parts_->control = control;
  parts_->effort = effort;
}

}  // namespace fluxarium::reservoir
