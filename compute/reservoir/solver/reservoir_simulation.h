#pragma once

#include "compute/reservoir/flow/reservoir.h"
#include "compute/reservoir/results/result_files.h"
#include "compute/reservoir/results/vectors.h"
#include "compute/reservoir/solver/reservoir_model.h"
#include "compute/reservoir/view/picture.h"
#include "compute/scene/followed.h"

namespace fluxarium::reservoir {

/// Takes a Reservoir through a deck's schedule, with the scene's wells laid over it.
///
/// Only the deck and the scene decide where a time step ends. A Goal's time is passed by the first step that reaches
/// it, so that pacing and recording leave the results alone.
class ReservoirSimulation final : public Simulation {
public:
  ReservoirSimulation(Executor& executor, std::shared_ptr<const ReservoirModel> model);

  const FieldReport& report() const { return reservoir_->report(); }
  /// For the next step.
  const Conditions& conditions() const { return conditions_; }

  std::int64_t step() const override { return reservoir_->effort().steps; }
  double time() const override { return report().time; }
  bool hasReached(double time) const override { return hasCome(time, this->time()); }
  bool hasEnded() const override { return hasReached(deck().schedule.back().end); }
  double workPerStep() const override { return deck().grid.cellCount(); }
  std::vector<Column> columns() const override { return vectors_.columns(); }
  std::vector<Tally> tallies() const override;
  std::map<std::string, double> figures() const override;
  std::vector<Note> takeNotes() override;

  void advance(const Goal& goal, Samples& samples, const std::stop_token& stop) override;
  void retune(std::shared_ptr<const Model> model) override;
  void publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) override;
  Profile profile(const Segment& line) override;

  void exportTo(const std::filesystem::path& path) const override;
  void beginResults(const std::filesystem::path& folder) override;
  void finishResults() override;

  State save() const override;
  FrozenState freeze() const override;
  void restore(const State& state) override;

private:
  const Setup& setup() const { return model_->setup(); }
  const Case& deck() const { return setup().deck(); }
  Snapshot snapshot() const;
  /// Where the next step must end, if it gets that far.
  double nextStop() const;
  /// Has the reservoir's wells do what `setup` wants of them from now on.
  void steer(const Setup& setup);
  void tellOfLateWells(const Steering& next);

  Executor* executor_;
  std::shared_ptr<const ReservoirModel> model_;
  std::unique_ptr<Reservoir> reservoir_;
  /// Between steps, always what the model gives for the present time, so that a saved state need not hold them.
  Conditions conditions_;
  SummaryVectors vectors_;
  /// The wells that have columns, in order: those of time zero, and those that came later. They keep them for good.
  std::vector<std::string> firstWells_;
  std::vector<std::string> laterWells_;
  Picture picture_;
  std::unique_ptr<ResultFiles> results_;
  std::vector<Note> notes_;
  std::shared_ptr<const FollowedValues> scheduled_;
  int scheduledPeriod_ = -1;
};

}  // namespace fluxarium::reservoir
