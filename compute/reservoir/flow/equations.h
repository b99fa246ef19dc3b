#pragma once

#include <optional>

#include "compute/device/for_each_item.h"
#include "compute/reservoir/flow/head_memory.h"
#include "compute/reservoir/flow/well_equations.h"
#include "compute/reservoir/fluid/fluid_store.h"

namespace fluxarium::reservoir {

/// A deck's cells and wells in an executor's memory, and the passes over them that Newton's method is made of.
class Equations {
public:
  /// Both must outlive it.
  Equations(Executor& executor, const Case& deck);

  /// Starts an attempt at a step of `length` from the settled cells. `mean` is the field's, for reservoir rates.
  void begin(double length, const Conditions& conditions, const WeightedState& mean, FaceRatios faceRatios);
  /// Solves the wells, and works out the residual and the Jacobian at the present unknowns.
  Misfit linearize();
  LinearOutcome solve(double reduction, const std::stop_token& stop) { return network_->solve(reduction, stop); }
  /// Moves the unknowns by a fraction of the solution.
  void update(double fraction, bool damps);
  /// Makes the unknowns of the last call to linearize the settled ones.
  void accept(const std::vector<Well>& wells);

  // As of the last call to linearize.
  std::vector<BoreState> bores() const { return boreStates_.download(); }
  std::vector<Imbalance> imbalances() const { return imbalances_.download(); }
  /// Since the settled cells, as StepControl measures it.
  double pressureChange();

  // Of the settled cells.
  Survey survey();
  const CellValues* values();
  std::vector<CellReport> reports(int first, int count) const;
  const Buffer<SettledCell>& settled() const { return settled_; }
  void setSettled(const std::vector<SettledCell>& cells);

  HeadMemory& heads() { return heads_; }

  Voidage voidageAt(const WeightedState& mean) const { return {&fluid_.hostView(), &deck_->grid, mean}; }

private:
  Items eachCell(double work) const { return {deck_->grid.cellCount(), work}; }
  Cells cells();
  Wells wells() { return {bores_.data(), perforations_.data(), perforationStates_.data()}; }
  void setWells(const std::vector<Well>& wells, const WeightedState& mean);
  void evaluateSandFaces();

  Executor* executor_;
  const Case* deck_;
  FluidStore fluid_;
  Reducer reducer_;
  double step_ = 0;
  FaceRatios faceRatios_ = FaceRatios::Upwind;
  bool valuesAreFresh_ = false;

  Buffer<CellRock> rock_;
  Buffer<SettledCell> settled_;
  Buffer<Unknowns> unknowns_;
  Buffer<Stride> strides_;
  Buffer<CellInside> insides_;
  Buffer<CellOutside> outsides_;
  Buffer<Imbalance> imbalances_;
  Buffer<CellValues> values_;
  Buffer<RiseLimit> rsRise_;
  Buffer<RiseLimit> rvRise_;

  Taps deckTaps_;
  Taps taps_;  ///< That the network was made for.
  std::optional<Network> network_;
  BorePlan plan_;
  HeadMemory heads_;
  Buffer<Bore> bores_;
  Buffer<BoreState> boreStates_;
  Buffer<Perforation> perforations_;
  Buffer<PerforationState> perforationStates_;
  Buffer<ConnectionFlow> connections_;
};

}  // namespace fluxarium::reservoir
