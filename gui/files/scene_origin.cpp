#include "gui/files/scene_origin.h"

#include <algorithm>

#include "compute/io/atomic_file.h"
#include "compute/run/solver.h"
#include "compute/saved/saved_run.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "gui/files/autosave_record.h"

namespace fluxarium::gui {
namespace {

bool namesOtherInput(const std::filesystem::path& path) {
  if (isSavedRun(path) || isAutosave(path) || lowerCaseExtension(path) == ".png") {
    return true;
  }
  try {
    return std::ranges::any_of(solvers(), [&](const Solver* solver) {
      return solver->documentFor != nullptr && solver->documentFor(path).has_value();
    });
  } catch (const InputError&) {
    return true;  // It is of that kind, though faulty.
  }
}

bool isSame(const Parameter& a, const Parameter& b) {
  return a.key == b.key && a.value == b.value && a.isOverridden == b.isOverridden;
}

bool matters(const Parameter& parameter) {
  return parameter.section != "view" && parameter.section != "slice" && parameter.section != "picture" &&
         parameter.key != "run.speed";
}

}  // namespace

bool differsInSubstance(const Scene& a, const Scene& b) {
  auto left = std::ranges::find_if(a.parameters, matters);
  auto right = std::ranges::find_if(b.parameters, matters);
  while (left != a.parameters.end() && right != b.parameters.end() && isSame(*left, *right)) {
    left = std::find_if(left + 1, a.parameters.end(), matters);
    right = std::find_if(right + 1, b.parameters.end(), matters);
  }
  return left != a.parameters.end() || right != b.parameters.end();
}

SceneOrigin::SceneOrigin(const Input& input) : source_{input.source}, asOpened_{input.asRead}, asSaved_{input.toRun} {}

void SceneOrigin::save(const ScenePtr& scene, const std::filesystem::path& file) {
  if (namesOtherInput(file)) {
    throw InputError{file.string() + " is the name of an input, not of a scene; choose one that ends in .toml"};
  }
  const std::filesystem::path whole = std::filesystem::absolute(file);
  std::string text = scene->text(whole.parent_path());
  writeAtomically(file, text);
  source_ = {whole, true, std::move(text)};
  asSaved_ = scene;
}

bool SceneOrigin::differsFromSaved(const Scene& scene) const {
  const auto equals = [&](const ScenePtr& other) {
    return other && std::ranges::equal(scene.parameters, other->parameters, isSame);
  };
  const bool isSaved = !source_.lacksEdits && equals(asSaved_);
  return !isSaved && (source_.isSceneFile || !equals(asKept_));
}

bool SceneOrigin::lacks(const Scene& scene) const {
  return (source_.lacksEdits || differsInSubstance(scene, *asSaved_)) &&
         (!asKept_ || differsInSubstance(scene, *asKept_));
}

bool SceneOrigin::hasChangedOnDisk() const {
  const std::string now = source_.isSceneFile ? textOf(source_.file) : std::string{};
  return !now.empty() && now != source_.text;
}

}  // namespace fluxarium::gui
