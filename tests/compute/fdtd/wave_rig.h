#pragma once

#include <span>

#include "compute/run/results.h"
#include "compute/run/scene.h"
#include "compute/run/simulation.h"

namespace fluxarium::test {

/// Reads TOML that lacks only `solver`, as "test.toml". Its first line is line 1.
ScenePtr waveScene(const std::string& toml);

/// A wave scene in progress, with all that its probes have read.
class WaveRig {
public:
  WaveRig(Executor& executor, const std::string& toml, const StartOptions& options = {});

  Simulation& simulation() const { return *simulation_; }
  const Samples& samples() const { return samples_; }

  WaveRig& run(std::int64_t steps);
  /// Runs to the scene's end, and returns what its monitors have found.
  Results finish();
  void set(const std::string& key, const std::string& value);

  /// The `last` readings of a probe; all of them if 0.
  std::vector<float> trace(std::size_t probe, std::size_t last = 0) const;
  /// An array of the state, such as "Ez".
  std::vector<float> array(const std::string& name) const;

  struct Picture {
    FieldLayer layer;
    std::vector<float> texels;
  };
  Picture publish(const ViewRequest& request = {});

private:
  Executor* executor_;
  ScenePtr scene_;
  std::unique_ptr<Simulation> simulation_;
  Samples samples_;
};

/// NaN if any value is.
float largestMagnitude(std::span<const float> values);
float largestDifference(std::span<const float> a, std::span<const float> b);

}  // namespace fluxarium::test
