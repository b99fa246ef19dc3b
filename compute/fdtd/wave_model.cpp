#include "compute/fdtd/wave_model.h"

#include "compute/fdtd/wave_simulation.h"
#include "compute/io/grid_file.h"

namespace fluxarium::fdtd {

bool WaveModel::keepsMean(const StartOptions& options) const {
  constexpr double kMostCellsKeptReady = 2048.0 * 2048.0;
  return setup_.field == ViewField::Intensity || (options.watched && setup_.domain.cellCount() <= kMostCellsKeptReady);
}

Footprint WaveModel::footprint(Backend backend, const StartOptions& options) const {
  const Domain& domain = setup_.domain;
  const double oneArray = sizeof(float) * static_cast<double>(Layout{domain.cells.x, domain.cells.y}.size());
  const double copies = backend == Backend::Cuda && !options.plain ? 2 : 1;
  return {.executorBytes = copies * Fields::bytesFor(domain) + (keepsMean(options) ? oneArray : 0),
          .hostBytes = oneArray};  // For an export.
}

void WaveModel::requireExportFormat(const std::filesystem::path& path) const {
  requireGridFormat(path);
}

std::unique_ptr<Simulation> WaveModel::start(Executor& executor, const StartOptions& options) const {
  return std::make_unique<WaveSimulation>(executor, std::static_pointer_cast<const WaveModel>(shared_from_this()),
                                          options);
}

}  // namespace fluxarium::fdtd
