#include "gui/start/offers.h"

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "compute/run/common_keys.h"
#include "compute/run/solver.h"
#include "resources/resources.h"

namespace fluxarium::gui {

const std::vector<BuiltInScene>& offeredScenes() {
  static const std::vector<BuiltInScene> kScenes = [] {
    std::vector<BuiltInScene> scenes;
    for (const Resource& file : resources()) {
      if (file.path.starts_with("scenes/")) {
        const std::string name = std::filesystem::path{file.path}.stem();
        const Document document = Document::parse(std::string{file.bytes}, name);
        scenes.push_back({name, document.find("title")->text(), document.find("description")->text(),
                          *std::ranges::find(solvers(), readSolverName(document), &Solver::name)});
      }
    }
    std::ranges::sort(scenes, {}, [](const BuiltInScene& scene) {
      return std::tuple{scene.name != kFirstScene, isBlank(scene), scene.name};
    });
    return scenes;
  }();
  return kScenes;
}

}  // namespace fluxarium::gui
