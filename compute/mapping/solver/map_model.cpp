#include "compute/mapping/solver/map_model.h"

#include "compute/mapping/solver/map_simulation.h"

namespace fluxarium::mapping {

void MapModel::requireExportFormat(const std::filesystem::path& path) const {
  requireMapFormat(path);
}

std::optional<std::int64_t> MapModel::mostSteps() const {
  if (!setup_.recording || setup_.recording->settings.follow) {
    return std::nullopt;
  }
  return setup_.recording->summary.frames;
}

StreamedFiles MapModel::streamedFiles() const {
  if (!setup_.recording) {
    return {};
  }
  return {filesOfRecording(setup_.recording->settings), setup_.recording->settings.follow};
}

std::unique_ptr<Simulation> MapModel::start(Executor& executor, const StartOptions& /*options*/) const {
  return std::make_unique<MapSimulation>(executor, std::static_pointer_cast<const MapModel>(shared_from_this()));
}

}  // namespace fluxarium::mapping
