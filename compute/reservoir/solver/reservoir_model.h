#pragma once

#include "compute/reservoir/solver/setup.h"
#include "compute/run/arrangeable.h"
#include "compute/run/regridding.h"
#include "compute/run/simulation.h"

namespace fluxarium::reservoir {

class ReservoirModel final : public Model, public Arrangeable, public Regridding {
public:
  explicit ReservoirModel(Setup setup) : setup_{std::move(setup)} {}

  const Setup& setup() const { return setup_; }

  Footprint footprint(Backend backend, const StartOptions& options) const override;
  void requireExportFormat(const std::filesystem::path& path) const override;
  bool hasOwnEnd() const override { return true; }
  std::optional<double> endTime() const override { return setup_.deck().schedule.back().end; }
  std::string reasonForCpu() const override;
  std::unique_ptr<Simulation> start(Executor& executor, const StartOptions& options) const override;
  std::vector<Edit> editsForDetail(const Scene& scene, double length) const override;
  Arrangement arrangement(const Scene& scene) const override;

private:
  Setup setup_;
};

}  // namespace fluxarium::reservoir
