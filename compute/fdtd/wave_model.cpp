#include "compute/fdtd/wave_model.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/fdtd/grid/fields.h"
#include "compute/fdtd/wave_simulation.h"
#include "compute/io/atomic_file.h"
#include "compute/io/grid_file.h"

namespace fluxarium::fdtd {

bool isTouchstone(const std::filesystem::path& path) {
  const std::string extension = lowerCaseExtension(path);
  return extension.size() > 3 && extension.starts_with(".s") &&
         extension.find_first_not_of("0123456789", 2) == extension.size() - 1 && extension.ends_with('p');
}

bool WaveModel::keepsMean(const StartOptions& options) const {
  constexpr double kMostCellsKeptReady = 2048.0 * 2048.0;
  return setup_.view.field.kind == ViewField::Kind::Intensity ||
         (options.watched && setup_.domain.polarization == Polarization::TM &&
          setup_.domain.cellCount() <= kMostCellsKeptReady);
}

bool WaveModel::hasFixedObjects() const {
  return measuresPulse() ||
         std::ranges::any_of(setup_.objects, [](const Object& object) { return !object.material.poles.empty(); });
}

bool WaveModel::canBecome(const Model& next) const {
  const auto& other = static_cast<const WaveModel&>(next);
  if (measuresPulse() != other.measuresPulse() || hasFixedObjects() != other.hasFixedObjects()) {
    return false;
  }
  if (measuresPulse() &&
      (setup_.sources != other.setup_.sources || setup_.monitors != other.setup_.monitors ||
       setup_.objects != other.setup_.objects || setup_.decay.has_value() != other.setup_.decay.has_value())) {
    return false;
  }
  return (!hasFixedObjects() || haveSameMatter(setup_, other.setup_)) &&
         runsOf(setup_).size() == runsOf(other.setup_).size();
}

Footprint WaveModel::footprint(Backend backend, const StartOptions& options) const {
  const double oneArray = sizeof(float) * setup_.domain.cellCount();
  double bytes = monitorBytesOf(setup_) + (keepsMean(options) ? oneArray : 0);
  for (const Setup& run : runsOf(setup_)) {
    bytes += Engine::bytesFor(run, backend, options.plain);
  }
  return {.executorBytes = bytes, .hostBytes = oneArray};  // For an export.
}

void WaveModel::requireExportFormat(const std::filesystem::path& path) const {
  if (!isTouchstone(path)) {
    requireGridFormat(path);
  } else if (std::ranges::count(setup_.monitors, Monitor::Kind::SParameters, &Monitor::kind) == 0) {
    throw InputError(
        fmt::format(R"(cannot export {}: the scene has no monitor of the kind "s_parameters")", path.string()));
  } else if (const std::string own = fmt::format(".s{}p", setup_.sources.size()); lowerCaseExtension(path) != own) {
    throw InputError(
        fmt::format("cannot export {}: for this scene's ports the name must end in {}", path.string(), own));
  }
}

std::unique_ptr<Simulation> WaveModel::start(Executor& executor, const StartOptions& options) const {
  return std::make_unique<WaveSimulation>(executor, std::static_pointer_cast<const WaveModel>(shared_from_this()),
                                          options);
}

}  // namespace fluxarium::fdtd
