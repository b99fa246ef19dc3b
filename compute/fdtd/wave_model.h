#pragma once

#include "compute/fdtd/setup.h"
#include "compute/run/arrangeable.h"
#include "compute/run/simulation.h"

namespace fluxarium::fdtd {

class WaveModel final : public Model, public Arrangeable {
public:
  explicit WaveModel(Setup setup) : setup_{std::move(setup)} {}

  const Setup& setup() const { return setup_; }

  /// Whether a run keeps the mean of Ez^2. That costs 4 bytes a cell and some speed, so a large grid does so only while
  /// the intensity is in view.
  bool keepsMean(const StartOptions& options) const;

  Footprint footprint(Backend backend, const StartOptions& options) const override;
  void requireExportFormat(const std::filesystem::path& path) const override;
  std::unique_ptr<Simulation> start(Executor& executor, const StartOptions& options) const override;
  Arrangement arrangement(const Scene& scene) const override;

private:
  Setup setup_;
};

}  // namespace fluxarium::fdtd
