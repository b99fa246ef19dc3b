#include "app/commands.h"
#include "app/common.h"
#include "compute/run/common_keys.h"
#include "compute/scene/reference.h"
#include "compute/scene/strings.h"

namespace fluxarium {
namespace {

std::string sceneInScan(const Options& options) {
  std::vector<std::string> names;
  for (const ScanUse& use : scanUses()) {
    if (use.name == options.scanUse) {
      // Absolute, since there is no telling where the scene will be saved.
      const std::filesystem::path file = isBuiltInScan(options.scan) ? options.scan : absolute(options.scan);
      return use.write(surveyOf(readScan(options.scan), file, options.scan.stem()));
    }
    names.emplace_back(use.name);
  }
  throw InputError(fmt::format("--in needs --for, with {}", listed(names, "or")));
}

}  // namespace

int scenesCommand(const Options& options) {
  if (!options.scan.empty()) {
    fmt::print("{}", sceneInScan(options));
    return kExitDone;
  }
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
