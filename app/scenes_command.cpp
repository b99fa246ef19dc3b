#include "app/commands.h"
#include "app/common.h"
#include "compute/run/common_keys.h"
#include "compute/scene/reference.h"

namespace fluxarium {

int scenesCommand(const Options& options) {
  if (options.keys) {
    fmt::print("# Scene keys\n\n`fluxarium scenes --keys` prints this page from the program's own declarations.\n");
    for (const Solver* solver : solvers()) {
      fmt::print("\n## solver = \"{}\"\n\n{}", solver->name, keyReference(SceneSchema{*solver}.sections()));
    }
    return kExitDone;
  }
  for (const BuiltInScene& scene : builtInScenes()) {
    fmt::print("{:<16} {}. {}\n", scene.name, scene.title, scene.description);
  }
  return kExitDone;
}

}  // namespace fluxarium
