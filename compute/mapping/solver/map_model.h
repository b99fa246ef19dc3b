#pragma once

#include "compute/mapping/solver/setup.h"
#include "compute/run/arrangeable.h"
#include "compute/run/simulation.h"
#include "compute/run/streaming.h"

namespace fluxarium::mapping {

class MapModel final : public Model, public Arrangeable, public Streaming {
public:
  explicit MapModel(Setup setup) : setup_{std::move(setup)} {}

  const Setup& setup() const { return setup_; }

  /// Nothing: a map starts empty, and keeps to its cap as it grows.
  Footprint footprint(Backend /*backend*/, const StartOptions& /*options*/) const override { return {}; }
  void requireExportFormat(const std::filesystem::path& path) const override;
  bool hasOwnEnd() const override { return !setup_.room; }
  std::optional<std::int64_t> mostSteps() const override;
  StreamedFiles streamedFiles() const override;
  std::unique_ptr<Simulation> start(Executor& executor, const StartOptions& options) const override;
  Arrangement arrangement(const Scene& scene) const override;

private:
  Setup setup_;
};

}  // namespace fluxarium::mapping
