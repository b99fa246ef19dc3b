#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "compute/device/executor.h"
#include "compute/reservoir/case/case.h"
#include "compute/reservoir/case/reports.h"
#include "compute/reservoir/flow/numerics.h"
#include "compute/run/freezer.h"
#include "compute/run/note.h"

namespace fluxarium::reservoir {

/// The fluids in a deck's rock, stepped through time fully implicitly. It knows no schedule: its owner says what the
/// wells do and where a step must end.
class Reservoir {
public:
  /// Starts at time zero, under the conditions of the deck's first period. The executor must outlive it.
  Reservoir(Executor& executor, std::shared_ptr<const Case> deck, const Numerics& numerics = {});
  ~Reservoir();

  /// Of the executor's memory and of the host's, roughly, beside the Case.
  static double executorBytes(const Case& deck);
  static double hostBytes(const Case& deck);

  /// For the steps that follow. A well keeps its totals by its name. Cheap, unless wells or connections that the deck
  /// lacks come or go.
  void setConditions(const Conditions& conditions);
  void setNumerics(const Numerics& numerics);

  /// Takes one time step, which ends exactly at `latest` if it gets that far. Returns false, with nothing changed, if
  /// it was asked to stop. Throws Instability, with the fluids as they were, if no step is short enough to converge.
  bool step(double latest, const std::stop_token& stop = {});

  const FieldReport& report() const;
  const Effort& effort() const;
  /// Wells that cannot flow, or that can again, since the last call.
  std::vector<Note> takeNotes();

  /// In the executor's memory, one for each cell, until the next step.
  const CellValues* cellValues();
  std::vector<CellReport> cellReports(int first, int count) const;

  void save(Freezer& freezer) const;
  /// `conditions` are those that held when it was saved. Throws InputError, with nothing changed, if it does not fit.
  void restore(const State& state, const Conditions& conditions);

private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fluxarium::reservoir
