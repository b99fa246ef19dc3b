#pragma once

#include <vector>

#include "compute/solvers.h"

namespace fluxarium::gui {

/// What builtInScenes() gives, with the blank ones last. It only parses them, so it is quick enough for the GUI thread.
const std::vector<BuiltInScene>& offeredScenes();

/// Whether it has next to nothing in it, and is there to be built on. Each solver has one.
inline bool isBlank(const BuiltInScene& scene) {
  return scene.name.starts_with("blank_");
}

}  // namespace fluxarium::gui
