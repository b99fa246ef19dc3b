#pragma once

#include "compute/fdtd/drive/instruments.h"
#include "compute/fdtd/step/stepper.h"
#include "compute/run/freezer.h"

namespace fluxarium::fdtd {

/// The fields of one setup, and all that steps them. Its monitors and its view are not its concern.
class Engine {
public:
  Engine(Executor& executor, Setup setup, bool plain);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  static double bytesFor(const Setup& setup, Backend backend, bool plain);

  const Setup& setup() const { return setup_; }
  const Grid& grid() const { return coefficients_.grid(); }
  /// Valid until the next step.
  const float* fields() const { return fields_.data(); }
  bool hasPoles() const { return poles_.size() > 0; }
  int stepsPerPass() const { return stepper_->stepsPerPass(); }
  const Instruments& instruments() const { return instruments_; }

  /// Returns the probes' values, by probe and step. A mean square is kept of TM only.
  std::vector<float> advance(std::int64_t stepsDone, int steps, float* meanSquare = nullptr, float meanWeight = 0);
  /// For a setup with the same domain and, if any object has poles, the same objects.
  void retune(Setup setup, double time);

  // The names of its arrays start with `prefix`.
  void save(const std::string& prefix, Freezer& freezer) const;
  /// Throws InputError unless restore would succeed.
  void require(const std::string& prefix, const State& state) const;
  void restore(const std::string& prefix, const State& state);

private:
  void connect();

  Executor* executor_;
  Setup setup_;
  Coefficients coefficients_;
  Buffer<float> fields_;
  Buffer<float> poles_;
  Instruments instruments_;
  std::unique_ptr<Stepper> stepper_;
};

/// Whether the two lay the same materials on their grids.
bool haveSameMatter(const Setup& one, const Setup& other);

}  // namespace fluxarium::fdtd
