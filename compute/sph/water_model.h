#pragma once

#include "compute/run/arrangeable.h"
#include "compute/run/simulation.h"
#include "compute/sph/layout/layout.h"

namespace fluxarium::sph {

class WaterModel final : public Model, public Arrangeable, public Linking {
public:
  explicit WaterModel(Setup setup);

  const Setup& setup() const { return setup_; }
  const Census& census() const { return setup_.census; }

  Footprint footprint(Backend backend, const StartOptions& options) const override;
  void requireExportFormat(const std::filesystem::path& path) const override;
  std::unique_ptr<Simulation> start(Executor& executor, const StartOptions& options) const override;
  Arrangement arrangement(const Scene& scene) const override;
  std::vector<Link> links() const override;

private:
  Setup setup_;
};

}  // namespace fluxarium::sph
