#include "compute/reservoir/solver/reservoir_model.h"

#include "compute/reservoir/results/cell_export.h"
#include "compute/reservoir/solver/reservoir_simulation.h"

namespace fluxarium::reservoir {
namespace {

/// With fewer cells, launching a GPU's kernels takes longer than a CPU takes over their work.
constexpr int kFewestCellsForGpu = 5000;

}  // namespace

Footprint ReservoirModel::footprint(Backend /*backend*/, const StartOptions& options) const {
  const Case& deck = setup_.deck();
  return {.executorBytes = Reservoir::executorBytes(deck) + (options.watched ? Picture::executorBytes(deck) : 0),
          .hostBytes = Reservoir::hostBytes(deck)};
}

void ReservoirModel::requireExportFormat(const std::filesystem::path& path) const {
  requireCellFormat(path);
}

std::string ReservoirModel::reasonForCpu() const {
  const int cells = setup_.deck().grid.cellCount();
  if (cells >= kFewestCellsForGpu) {
    return {};
  }
  return "the deck has only " + std::to_string(cells) + (cells == 1 ? " cell" : " cells");
}

std::unique_ptr<Simulation> ReservoirModel::start(Executor& executor, const StartOptions& /*options*/) const {
  return std::make_unique<ReservoirSimulation>(executor,
                                               std::static_pointer_cast<const ReservoirModel>(shared_from_this()));
}

}  // namespace fluxarium::reservoir
