#pragma once

#include "compute/reservoir/flow/newton.h"
#include "compute/run/state.h"

namespace fluxarium::reservoir {

/// Keeps the accounts of the field and its wells.
class Ledger {
public:
  explicit Ledger(const Survey& initial);

  const FieldReport& report() const { return report_; }
  const WeightedState& mean() const { return books_.mean; }

  /// A well keeps its accounts by its name.
  void setWells(const std::vector<Well>& wells);
  /// For a step that ends when `progress`, from 0 to 1, of the schedule is done.
  PerPhase<Slack> slack(double progress) const;
  /// Enters a step that ends at `time`. `voidage` is as it was for the step, and `survey` as it is now.
  void enter(double time, const std::vector<Well>& wells, const std::vector<BoreState>& bores, const Voidage& voidage,
             const Survey& survey);

  void save(State& state) const;
  /// Throws InputError, with nothing changed, if the state does not fit.
  void restore(const State& state);

private:
  /// All but the wells.
  struct Books {
    double time = 0;
    WeightedState mean;
    Flows flows;
    PerPhase<double> inPlace{};
    PerPhase<double> initiallyInPlace{};
    PerPhase<double> measure{};  ///< What an error in the balance is a share of.

    double surplus(int c) const { return inPlace[c] - initiallyInPlace[c] + flows.produced[c] - flows.injected[c]; }
  };

  void publish();

  Books books_;
  std::vector<std::string> names_;
  FieldReport report_;
};

}  // namespace fluxarium::reservoir
