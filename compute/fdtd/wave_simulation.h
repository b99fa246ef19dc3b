#pragma once

#include "compute/fdtd/monitor/monitors.h"
#include "compute/fdtd/view/field_publisher.h"
#include "compute/fdtd/wave_model.h"

namespace fluxarium::fdtd {

/// Maxwell's equations on a Yee grid.
class WaveSimulation final : public Simulation {
public:
  WaveSimulation(Executor& executor, std::shared_ptr<const WaveModel> model, const StartOptions& options);

  std::int64_t step() const override { return step_; }
  double time() const override { return static_cast<double>(step_) * setup().domain.timeStep(); }
  bool hasReached(double time) const override { return stepsTo(time) <= 0; }
  double workPerStep() const override { return setup().domain.cellCount() * static_cast<double>(engines_.size()); }
  int stepsPerPass() const override { return engine().stepsPerPass(); }
  bool hasEvenSteps() const override { return true; }
  std::vector<Column> columns() const override;
  std::shared_ptr<const Results> results(bool complete) override;
  bool hasEnded() const override { return monitors_->haveDiedAway(); }

  void advance(const Goal& goal, Samples& samples, const std::stop_token& stop) override;
  void retune(std::shared_ptr<const Model> model) override;
  void publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) override;
  Profile profile(const Segment& line) override;
  void exportTo(const std::filesystem::path& path) const override;
  State save() const override;
  FrozenState freeze() const override;
  void restore(const State& state) override;

private:
  const Setup& setup() const { return model_->setup(); }
  const Engine& engine() const { return *engines_.front(); }
  double stepsTo(double time) const;
  std::int64_t longestBatch() const;
  /// Throws Instability.
  void requireBounded();
  void takeBatch(int steps, Samples& samples);
  bool averagesApart() const { return meanSquare_.size() > 0 && setup().domain.polarization != Polarization::TM; }
  FieldSampler sampler() const;
  /// Brings what is only for the picture up to date with the model.
  void prepareView(bool sceneryChanged);

  Executor* executor_;
  std::shared_ptr<const WaveModel> model_;
  StartOptions options_;

  std::int64_t step_ = 0;
  Engines engines_;  ///< For runsOf.
  std::optional<Monitors> monitors_;
  Buffer<float> meanSquare_;  ///< Empty unless the model keeps the mean.
  double meanGain_ = 0;       ///< The same running mean, of the constant 1: it undoes the start from zero.
  Reducer reducer_;

  FieldPublisher publisher_;
  std::vector<Outline> outlines_;
  std::optional<Space> space_;
};

}  // namespace fluxarium::fdtd
