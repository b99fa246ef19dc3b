#include "compute/run/start.h"

#include <fmt/core.h>

#include "compute/scene/input_error.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

/// Left over for frames, the drawing side and the driver.
constexpr double kUsableShare = 0.95;

struct Demand {
  std::string_view what;
  double needed = 0;
  double usable = 0;
};

/// The demand on whichever memory is the shorter.
Demand tightestDemand(const Scene& scene, const Executor& executor, const StartOptions& options,
                      std::size_t reclaimable) {
  const Footprint footprint = scene.model->footprint(executor.backend(), options);
  const double usable = kUsableShare * (static_cast<double>(executor.freeBytes()) + static_cast<double>(reclaimable));
  if (executor.backend() == Backend::Cpu) {
    return {"memory", footprint.executorBytes + footprint.hostBytes, usable};
  }
  const Demand device{"GPU memory", footprint.executorBytes, usable};
  const Demand host{"host memory", footprint.hostBytes, kUsableShare * static_cast<double>(freeHostBytes())};
  return device.needed * host.usable >= host.needed * device.usable ? device : host;
}

}  // namespace

bool fitsInMemory(const Scene& scene, const Executor& executor, const StartOptions& options, std::size_t reclaimable) {
  const Demand demand = tightestDemand(scene, executor, options, reclaimable);
  return demand.needed <= demand.usable;
}

void requireMemory(const Scene& scene, const Executor& executor, const StartOptions& options, std::size_t reclaimable) {
  const Demand demand = tightestDemand(scene, executor, options, reclaimable);
  if (demand.needed > demand.usable) {
    throw InputError(scene.document.describe(
        scene.detail.key, fmt::format("{} need {} of {}, and only {} can be had{}", scene.detail.resolution,
                                      formatBytes(demand.needed), demand.what, formatBytes(demand.usable),
                                      scene.detail.key.empty() ? "" : "; make this larger or the domain smaller")));
  }
}

std::unique_ptr<Simulation> startSimulation(const Scene& scene, Executor& executor, const StartOptions& options) {
  requireMemory(scene, executor, options);
  return scene.model->start(executor, options);
}

}  // namespace fluxarium
