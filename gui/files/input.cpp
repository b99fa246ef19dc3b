#include "gui/files/input.h"

#include "compute/scene/input_error.h"
#include "compute/scene/progress.h"
#include "compute/solvers.h"
#include "gui/files/autosave_record.h"
#include "gui/files/resumption.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

namespace fs = std::filesystem;

constexpr qint64 kLargestScene = qint64{16} << 20U;

/// Absolute, with no slash after a folder's name.
fs::path tidied(const fs::path& path) {
  std::error_code ignored;
  const fs::path whole = path.empty() ? path : fs::absolute(path, ignored);
  const fs::path normal = whole.filename() == "." ? whole.parent_path() : whole;
  return normal.has_filename() ? normal : normal.parent_path();
}

bool isSame(const Value* a, const Value* b) {
  return a == nullptr || b == nullptr ? a == b : *a == *b;
}

}  // namespace

std::string textOf(const fs::path& path) {
  std::error_code ignored;
  QFile file{fromPath(path)};
  const bool readable =
      fs::is_regular_file(path, ignored) && file.size() <= kLargestScene && file.open(QIODevice::ReadOnly);
  return readable ? file.readAll().toStdString() : std::string{};
}

Input inputOf(const ScenePtr& scene, const fs::path& file) {
  const bool isSceneFile = !file.empty() && !scene->document.folder().empty();
  return {scene, scene, {tidied(file), isSceneFile, isSceneFile ? textOf(file) : std::string{}}};
}

Input inputOf(SavedRun run, const fs::path& file, bool replays) {
  const ScenePtr scene = replays ? run.checkpoint.course.start : run.checkpoint.scene;
  const auto resumption = std::make_shared<Resumption>(Resumption{std::move(run), replays});
  if (!replays) {
    reportProgress("Laying out the curves");
    const SeriesTable& series = resumption->saved.series;
    series.visit(series.allColumns(), [&](const Samples& piece) { resumption->history.push_back(piece); });
  }
  return {scene, scene, {tidied(file)}, resumption};
}

Input readInput(const std::string& name) {
  if (isAutosave(name)) {
    return readAutosave(name);
  }
  if (isSavedRun(name)) {
    return inputOf(readSavedRun(name), name);
  }
  const fs::path file = isBuiltInScene(name) ? fs::path{} : fs::path{name};
  // Read first, so that a change made while a slow scene is being read still counts as one.
  std::string text = textOf(file);
  Input input = inputOf(openScene(name), file);
  if (input.source.isSceneFile) {
    input.source.text = std::move(text);
  }
  return input;
}

Input rereadInput(const Source& known, const Scene& edited) {
  const Source source{known.file, true, textOf(known.file)};
  const Document fresh = Document::load(known.file);
  try {
    const Document before = Document::parse(known.text, known.file.string());
    Document merged = fresh;
    bool keepsAny = false;
    for (const auto& [key, entry] : edited.document.entries()) {
      const Value* value = edited.document.find(key);
      if (value != nullptr && edited.document.isEdited(key) && isSame(before.find(key), fresh.find(key)) &&
          !isSame(value, fresh.find(key))) {
        merged.set(key, *value, entry.origin);
        keepsAny = true;
      }
    }
    if (keepsAny) {
      const ScenePtr scene = readScene(std::move(merged));
      return {scene, scene, source};
    }
  } catch (const InputError&) {
    // They no longer suit the file, or it has a fault of its own, which reading it alone will name.
  }
  const ScenePtr scene = readScene(fresh);
  return {scene, scene, source};
}

}  // namespace fluxarium::gui
