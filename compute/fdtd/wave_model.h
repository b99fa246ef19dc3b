#pragma once

#include "compute/fdtd/setup.h"
#include "compute/run/arrangeable.h"
#include "compute/run/simulation.h"

namespace fluxarium::fdtd {

class WaveModel final : public Model, public Arrangeable {
public:
  explicit WaveModel(Setup setup) : setup_{std::move(setup)} {}

  const Setup& setup() const { return setup_; }

  /// Whether a run keeps the mean of E^2. That costs 4 bytes a cell and some speed, so all but small TM grids do so
  /// only while the intensity is in view.
  bool keepsMean(const StartOptions& options) const;
  /// Whether a change of its sources or monitors starts a run again: a pulse's spectrum is of one scene from start to
  /// end.
  bool measuresPulse() const { return setup_.isPulsed() && (!setup_.monitors.empty() || setup_.decay); }
  /// Likewise, of its objects.
  bool hasFixedObjects() const;

  Footprint footprint(Backend backend, const StartOptions& options) const override;
  void requireExportFormat(const std::filesystem::path& path) const override;
  bool hasOwnEnd() const override { return setup_.decay.has_value(); }
  std::string endWords() const override { return "The fields have died away"; }
  bool hasResults() const override { return !setup_.monitors.empty(); }
  bool canBecome(const Model& next) const override;
  std::unique_ptr<Simulation> start(Executor& executor, const StartOptions& options) const override;
  Arrangement arrangement(const Scene& scene) const override;

private:
  Setup setup_;
};

/// Whether the file that an export writes is a Touchstone file.
bool isTouchstone(const std::filesystem::path& path);

}  // namespace fluxarium::fdtd
