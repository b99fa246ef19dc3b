#pragma once

#include "compute/fdtd/field_publisher.h"
#include "compute/fdtd/instruments.h"
#include "compute/fdtd/stepper.h"
#include "compute/fdtd/wave_model.h"

namespace fluxarium::fdtd {

/// Maxwell's equations in 2-D, TM, on a Yee grid.
class WaveSimulation final : public Simulation {
public:
  WaveSimulation(Executor& executor, std::shared_ptr<const WaveModel> model, const StartOptions& options);

  std::int64_t step() const override { return step_; }
  double time() const override { return static_cast<double>(step_) * setup().domain.timeStep(); }
  bool hasReached(double time) const override { return stepsTo(time) <= 0; }
  double workPerStep() const override { return setup().domain.cellCount(); }
  int stepsPerPass() const override { return kHalo; }
  std::vector<Column> columns() const override;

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
  double stepsTo(double time) const;
  int longestBatch() const;
  FieldSampler sampler();
  /// Brings all that follows from the model, but for the media, up to date.
  void connect();

  Executor* executor_;
  std::shared_ptr<const WaveModel> model_;
  StartOptions options_;

  std::int64_t step_ = 0;
  Fields fields_;
  std::vector<Oscillator> oscillators_;  ///< By source.
  Buffer<float> meanSquare_;             ///< Empty unless the model keeps the mean.
  double meanGain_ = 0;                  ///< The same running mean, of the constant 1: it undoes the start from zero.

  Coefficients coefficients_;
  Instruments instruments_;
  std::unique_ptr<Stepper> stepper_;
  FieldPublisher publisher_;
  std::vector<Outline> outlines_;
};

}  // namespace fluxarium::fdtd
