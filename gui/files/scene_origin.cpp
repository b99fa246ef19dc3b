#include "gui/files/scene_origin.h"

#include <algorithm>

#include "compute/io/atomic_file.h"
#include "compute/run/solver.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

/// Empty unless it is an ordinary file that can be read.
QByteArray bytesOf(const std::filesystem::path& path) {
  std::error_code ignored;
  QFile file{fromPath(path)};
  return std::filesystem::is_regular_file(path, ignored) && file.open(QIODevice::ReadOnly) ? file.readAll()
                                                                                           : QByteArray{};
}

bool isSolversInput(const std::filesystem::path& path) {
  try {
    return std::ranges::any_of(solvers(), [&](const Solver* solver) {
      return solver->documentFor != nullptr && solver->documentFor(path).has_value();
    });
  } catch (const InputError&) {
    return true;  // It is of that kind, though faulty.
  }
}

/// With no slash after a folder's name.
std::filesystem::path tidied(const std::filesystem::path& path) {
  const std::filesystem::path normal = path.filename() == "." ? path.parent_path() : path;
  return normal.has_filename() ? normal : normal.parent_path();
}

}  // namespace

SceneOrigin::SceneOrigin(const std::filesystem::path& file, ScenePtr opened, ScenePtr started)
    : file_{tidied(file)},
      isSceneFile_{!file.empty() && !opened->document.folder().empty()},
      asOpened_{std::move(opened)},
      asSaved_{std::move(started)},
      bytesOnDisk_{isSceneFile_ ? bytesOf(file) : QByteArray{}} {}

void SceneOrigin::save(const ScenePtr& scene, const std::filesystem::path& file) {
  if (isSolversInput(file)) {
    throw InputError{file.string() + " is the name of an input, not of a scene; choose one that ends in .toml"};
  }
  writeAtomically(file, scene->text(std::filesystem::absolute(file).parent_path()));
  file_ = std::filesystem::absolute(file);
  isSceneFile_ = true;
  asSaved_ = scene;
  bytesOnDisk_ = bytesOf(file);
}

bool SceneOrigin::differsFromSaved(const Scene& scene) const {
  return !std::ranges::equal(scene.parameters, asSaved_->parameters, [](const Parameter& a, const Parameter& b) {
    return a.key == b.key && a.value == b.value && a.isOverridden == b.isOverridden;
  });
}

bool SceneOrigin::hasChangedOnDisk() const {
  const QByteArray now = bytesOf(file_);
  return !now.isEmpty() && now != bytesOnDisk_;
}

}  // namespace fluxarium::gui
