#include "compute/solvers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compute/fdtd/fdtd_solver.h"
#include "compute/mapping/solver/mapping_solver.h"
#include "compute/reservoir/solver/reservoir_solver.h"
#include "compute/run/common_keys.h"
#include "compute/run/picture_scene.h"
#include "compute/scene/input_error.h"
#include "compute/sph/sph_solver.h"
#include "resources/resources.h"

namespace fluxarium {
namespace {

/// Sorted, but for kFirstScene.
std::vector<std::string> builtInNames() {
  std::vector<std::string> names;
  for (const Resource& file : resources()) {
    if (file.path.starts_with("scenes/")) {
      names.push_back(std::filesystem::path{file.path}.stem());
    }
  }
  std::stable_partition(names.begin(), names.end(), [](const std::string& name) { return name == kFirstScene; });
  return names;
}

Document builtInDocument(const std::string& name) {
  return Document::parse(std::string{resource(fmt::format("scenes/{}.toml", name))}, name);
}

Document loadFile(const std::filesystem::path& path) {
  for (const Solver* solver : solvers()) {
    if (std::optional<Document> own = solver->documentFor != nullptr ? solver->documentFor(path) : std::nullopt) {
      return std::move(*own);
    }
  }
  if (namesPng(path)) {
    return documentInPng(path);
  }
  std::error_code ignored;
  if (!path.has_extension() && !path.has_parent_path() && !std::filesystem::exists(path, ignored)) {
    throw InputError(fmt::format("\"{}\" is neither a file nor a built-in scene; those are {}", path.string(),
                                 fmt::join(builtInNames(), ", ")));
  }
  return Document::load(path);
}

const Solver& solverOf(const Document& document) {
  const std::string name = readSolverName(document);
  std::vector<std::string_view> known;
  for (const Solver* solver : solvers()) {
    if (solver->name == name) {
      return *solver;
    }
    known.push_back(solver->name);
  }
  const std::string fault = name.empty() ? "this key is missing" : fmt::format("there is no solver \"{}\"", name);
  throw InputError(
      document.describe("solver", fmt::format("{}; this version has \"{}\"", fault, fmt::join(known, "\", \""))));
}

}  // namespace

std::span<const Solver* const> solvers() {
  static const std::array all{&fdtd::solver(), &sph::solver(), &reservoir::solver(), &mapping::solver()};
  return all;
}

std::vector<ScanUse> scanUses() {
  std::vector<ScanUse> uses;
  for (const Solver* solver : solvers()) {
    if (solver->scanUses != nullptr) {
      std::ranges::copy(solver->scanUses(), std::back_inserter(uses));
    }
  }
  return uses;
}

std::vector<BuiltInScene> builtInScenes() {
  std::vector<BuiltInScene> scenes;
  for (const std::string& name : builtInNames()) {
    const Document document = builtInDocument(name);  // To read it would make its meshes and decks.
    scenes.push_back({name, document.find("title")->text(), document.find("description")->text(), &solverOf(document)});
  }
  return scenes;
}

bool isBuiltInScene(const std::string& input) {
  std::error_code ignored;
  return std::ranges::count(builtInNames(), input) > 0 && !std::filesystem::is_regular_file(input, ignored);
}

ScenePtr readScene(Document document) {
  const Solver& solver = solverOf(document);
  return Scene::read(solver, std::move(document));
}

ScenePtr openScene(const std::string& input, const std::vector<std::string>& assignments) {
  Document document = isBuiltInScene(input) ? builtInDocument(input) : loadFile(input);
  for (const std::string& assignment : assignments) {
    document.assign(assignment);
  }
  return readScene(std::move(document));
}

}  // namespace fluxarium
