#include "compute/fdtd/wave_simulation.h"

namespace fluxarium::fdtd {

static_assert(sizeof(Oscillator) == 24, "saved runs hold it as it lies in memory");

State WaveSimulation::save() const {
  return freeze()();
}

FrozenState WaveSimulation::freeze() const {
  Freezer freezer{*executor_};
  fields_.save(freezer);
  store(freezer.state(), "step", std::vector{step_});
  store(freezer.state(), "oscillators", oscillators_);
  if (meanGain_ > 0) {
    store(freezer.state(), "mean/gain", std::vector{meanGain_});
    freezer.add("mean/square", meanSquare_.data(), cellsOf(coefficients_.grid().layout));
  }
  return freezer.freeze();
}

void WaveSimulation::restore(const State& state) {
  const std::int64_t step = fetch<std::int64_t>(state, "step", 1).front();
  std::vector<Oscillator> oscillators = fetch<Oscillator>(state, "oscillators", oscillators_.size());
  const bool averaged = meanSquare_.size() > 0 && state.contains("mean/gain");
  const double gain = averaged ? fetch<double>(state, "mean/gain", 1).front() : 0;
  if (averaged) {
    requireArray<float>(state, "mean/square", static_cast<std::size_t>(workPerStep()));
  }
  requireSound(step >= 0, "step");
  fields_.restore(state);

  step_ = step;
  oscillators_ = std::move(oscillators);
  meanGain_ = gain;
  if (averaged) {
    uploadCells(state.at("mean/square"), coefficients_.grid().layout, meanSquare_);
  } else {
    meanSquare_.reset(meanSquare_.size());
  }
}

}  // namespace fluxarium::fdtd
