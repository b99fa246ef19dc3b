#include "compute/fdtd/wave_simulation.h"

namespace fluxarium::fdtd {

State WaveSimulation::save() const {
  State state;
  fields_.save(state);
  store(state, "step", std::vector{step_});
  store(state, "oscillators", oscillators_);
  if (meanGain_ > 0) {
    store(state, "mean/gain", std::vector{meanGain_});
    store(state, "mean/square", downloadCells(meanSquare_, coefficients_.grid().layout));
  }
  return state;
}

void WaveSimulation::restore(const State& state) {
  const std::int64_t step = fetch<std::int64_t>(state, "step", 1).front();
  std::vector<Oscillator> oscillators = fetch<Oscillator>(state, "oscillators", oscillators_.size());
  const bool averaged = meanSquare_.size() > 0 && state.contains("mean/gain");
  const double gain = averaged ? fetch<double>(state, "mean/gain", 1).front() : 0;
  const auto mean =
      averaged ? fetch<float>(state, "mean/square", static_cast<std::size_t>(workPerStep())) : std::vector<float>{};
  fields_.restore(state);

  step_ = step;
  oscillators_ = std::move(oscillators);
  meanGain_ = gain;
  if (averaged) {
    uploadCells(mean, coefficients_.grid().layout, meanSquare_);
  } else {
    meanSquare_.reset(meanSquare_.size());
  }
}

FrozenState WaveSimulation::freeze() const {
  return Simulation::freeze();
}

}  // namespace fluxarium::fdtd
