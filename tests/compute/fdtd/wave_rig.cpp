#include "tests/compute/fdtd/wave_rig.h"

#include <algorithm>
#include <cmath>

#include "compute/fdtd/fdtd_solver.h"
#include "compute/run/start.h"
#include "tests/support/buffer_storage.h"

namespace fluxarium::test {

ScenePtr waveScene(const std::string& toml) {
  Document document = Document::parse(toml, "test.toml");
  document.assign("solver=fdtd");
  return Scene::read(fdtd::solver(), document);
}

WaveRig::WaveRig(Executor& executor, const std::string& toml, const StartOptions& options)
    : executor_{&executor}, scene_{waveScene(toml)}, simulation_{startSimulation(*scene_, executor, options)} {}

WaveRig& WaveRig::run(std::int64_t steps) {
  simulation_->advance({.steps = steps}, samples_, {});
  return *this;
}

Results WaveRig::finish() {
  simulation_->advance({.until = scene_->until.value_or(Goal{}.until)}, samples_, {});
  const auto results = simulation_->results(true);
  return results ? *results : Results{};
}

void WaveRig::set(const std::string& key, const std::string& value) {
  scene_ = scene_->with({{key, parseValue(value)}});
  simulation_->retune(scene_->model);
}

std::vector<float> WaveRig::trace(std::size_t probe, std::size_t last) const {
  const std::size_t rows = samples_.times.size();
  const std::size_t columns = samples_.values.size() / rows;
  std::vector<float> values;
  for (std::size_t row = last == 0 ? 0 : rows - last; row < rows; ++row) {
    values.push_back(samples_.values.at(row * columns + probe));
  }
  return values;
}

std::vector<float> WaveRig::array(const std::string& name) const {
  const State state = simulation_->save();
  return fetch<float>(state, name, state.at(name).size() / sizeof(float));
}

WaveRig::Picture WaveRig::publish(const ViewRequest& request) {
  BufferStorage<float> storage{*executor_};
  Frame frame;
  simulation_->publish(request, storage, frame);
  return {frame.field.value(), storage.download()};
}

float largestMagnitude(std::span<const float> values) {
  float largest = 0;
  for (const float value : values) {
    largest = std::isnan(value) || std::abs(value) > largest ? std::abs(value) : largest;
  }
  return largest;
}

float largestDifference(std::span<const float> a, std::span<const float> b) {
  if (a.size() != b.size()) {
    throw std::length_error("the arrays differ in size");
  }
  std::vector<float> differences(a.size());
  std::ranges::transform(a, b, differences.begin(), std::minus{});
  return largestMagnitude(differences);
}

}  // namespace fluxarium::test
