#pragma once

#include "compute/run/arranging.h"
#include "compute/run/simulation.h"

namespace fluxarium::test {

/// Small scenes with something of each section in them: "waves", "flat_water", "water", "room" and "reservoir".
ScenePtr smallScene(std::string_view name);
ScenePtr sceneOf(const std::string& text);
ScenePtr altered(const ScenePtr& scene, const Alteration& alteration);
/// Throws if there is none.
Piece pieceOf(const ScenePtr& scene, std::string_view path);
/// The paths of the scene's items in `section`, less its name, in order.
std::vector<std::string> namesIn(const ScenePtr& scene, std::string_view section);

/// A square frame 100 units across and 20 thick along `axis`, with a hole 40 across, far from the file's origin.
void writeFrame(const std::filesystem::path& path, int axis = 2);

Samples advanced(Simulation& simulation, std::int64_t steps);

}  // namespace fluxarium::test
