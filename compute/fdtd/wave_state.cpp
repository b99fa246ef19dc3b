#include "compute/fdtd/grid/fields.h"
#include "compute/fdtd/wave_simulation.h"

namespace fluxarium::fdtd {
namespace {

std::string prefixOf(std::size_t run) {
  return run == 0 ? "" : "run" + std::to_string(run) + "/";
}

}  // namespace

State WaveSimulation::save() const {
  return freeze()();
}

FrozenState WaveSimulation::freeze() const {
  Freezer freezer{*executor_};
  store(freezer.state(), "step", std::vector{step_});
  for (std::size_t run = 0; run < engines_.size(); ++run) {
    engines_[run]->save(prefixOf(run), freezer);
  }
  monitors_->save(freezer);
  if (meanGain_ > 0) {
    store(freezer.state(), "mean/gain", std::vector{meanGain_});
    freezer.add("mean/square", meanSquare_.data(), savedPartOf(engine().grid().layout));
  }
  return freezer.freeze();
}

void WaveSimulation::restore(const State& state) {
  const Layout& layout = engine().grid().layout;
  const std::int64_t step = fetch<std::int64_t>(state, "step", 1).front();
  const bool averaged = meanSquare_.size() > 0 && state.contains("mean/gain");
  const double gain = averaged ? fetch<double>(state, "mean/gain", 1).front() : 0;
  if (averaged) {
    requireArray<std::byte>(state, "mean/square", savedPartOf(layout).count * savedPartOf(layout).length);
  }
  requireSound(step >= 0, "step");
  for (std::size_t run = 0; run < engines_.size(); ++run) {
    engines_[run]->require(prefixOf(run), state);
  }
  monitors_->require(state);

  step_ = step;
  for (std::size_t run = 0; run < engines_.size(); ++run) {
    engines_[run]->restore(prefixOf(run), state);
  }
  monitors_->restore(state);
  meanGain_ = gain;
  meanSquare_.reset(meanSquare_.size());
  if (averaged) {
    restorePart(*executor_, state.at("mean/square"), layout, meanSquare_.data());
  }
}

}  // namespace fluxarium::fdtd
