#pragma once

#include "compute/run/scene.h"
#include "compute/run/simulation.h"

namespace fluxarium {

/// Whether the scene fits in what is free now, plus `reclaimable` bytes of the executor's memory.
bool fitsInMemory(const Scene& scene, const Executor& executor, const StartOptions& options,
                  std::size_t reclaimable = 0);

/// Throws InputError, naming the key that decides the size, unless fitsInMemory.
void requireMemory(const Scene& scene, const Executor& executor, const StartOptions& options,
                   std::size_t reclaimable = 0);

/// Starts a scene, having checked that it fits.
std::unique_ptr<Simulation> startSimulation(const Scene& scene, Executor& executor, const StartOptions& options = {});

}  // namespace fluxarium
