#include "gui/files/autosave_record.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

#include <algorithm>

#include "compute/io/atomic_file.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "gui/files/resumption.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRecordName = "window.autosave";
constexpr int kMostWithoutEdits = 3;

QDir autosavesFolder() {
  return QDir{QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/fluxarium/autosave"};
}

fs::path sceneFileOf(const fs::path& record) {
  return record.parent_path() / "scene.toml";
}

QJsonObject fieldsOf(const fs::path& record) {
  QFile file{fromPath(record)};
  return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject{};
}

ScenePtr withWarning(const Scene& scene, const std::string& warning) {
  const auto copy = std::make_shared<Scene>(scene);
  copy->warnings.insert(copy->warnings.begin(), warning);
  return copy;
}

Input sceneAndRunOf(const fs::path& record, const std::string& name) {
  const std::string text = textOf(sceneFileOf(record));
  if (text.empty()) {
    throw InputError{sceneFileOf(record).string() + ": the autosaved scene is missing"};
  }
  const ScenePtr scene = readScene(Document::parse(text, name));
  if (std::error_code ignored; !fs::exists(runFileOf(record), ignored)) {
    return {scene, scene};
  }
  try {
    SavedRun run = readSavedRun(runFileOf(record));
    const bool isEditedSince = run.labels[kSceneLabel] != text;
    if (isEditedSince && needsRestart(*run.checkpoint.scene, *scene)) {
      return {scene, scene};
    }
    Input input = inputOf(std::move(run), {});
    input.toRun = isEditedSince ? scene : input.toRun;
    return input;
  } catch (const InputError& error) {
    const ScenePtr warned =
        withWarning(*scene, std::string{"The scene was recovered without its run: "} + error.what());
    return {warned, warned};
  }
}

}  // namespace

bool isAutosave(const fs::path& path) {
  return path.filename() == kRecordName;
}

fs::path freshAutosave() {
  const QString name =
      QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss-") + QUuid::createUuid().toString(QUuid::Id128).left(8);
  return toPath(autosavesFolder().filePath(name)) / kRecordName;
}

fs::path runFileOf(const fs::path& record) {
  return record.parent_path() / "run.flux";
}

std::unique_ptr<QLockFile> lockAutosave(const fs::path& record) {
  std::error_code ignored;
  fs::create_directories(record.parent_path(), ignored);
  auto lock = std::make_unique<QLockFile>(fromPath(record.parent_path() / "lock"));
  lock->setStaleLockTime(0);  // It is stale once its process has gone, however old it is.
  return lock->tryLock() ? std::move(lock) : nullptr;
}

std::vector<AutosaveEntry> findAutosaves() {
  std::vector<AutosaveEntry> found;
  for (const QFileInfo& folder : autosavesFolder().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
    const fs::path record = toPath(folder.filePath()) / kRecordName;
    const QJsonObject fields = fieldsOf(record);
    if (!fields.isEmpty() && lockAutosave(record)) {
      const QFileInfo run{fromPath(runFileOf(record))};
      const QDateTime written = QFileInfo{fromPath(record)}.lastModified();
      found.push_back({record, fields["title"].toString(),
                       run.exists() ? std::max(written, run.lastModified()) : written, fields["lacksEdits"].toBool(),
                       run.exists()});
    }
  }
  std::ranges::sort(found, [](const AutosaveEntry& a, const AutosaveEntry& b) { return a.written > b.written; });
  return found;
}

void removeAutosave(const fs::path& record) {
  // File by file, since the record may have been copied into a folder that holds other things.
  std::error_code ignored;
  for (const fs::path& path :
       {record, sceneFileOf(record), runFileOf(record), record.parent_path() / "lock", record.parent_path()}) {
    fs::remove(path, ignored);
  }
}

void pruneAutosaves() {
  int kept = 0;
  for (const AutosaveEntry& entry : findAutosaves()) {
    if (!entry.hasEdits && ++kept > kMostWithoutEdits) {
      removeAutosave(entry.record);
    }
  }
}

std::string autosavedText(const Scene& scene, const fs::path& record) {
  return scene.text(record.parent_path());
}

void writeAutosave(const fs::path& record, const Scene& scene, const Source& source) {
  writeAtomically(sceneFileOf(record), autosavedText(scene, record));
  const QJsonObject fields{{"title", toQt(scene.title)},      {"name", fromPath(scene.document.name())},
                           {"file", fromPath(source.file)},   {"isSceneFile", source.isSceneFile},
                           {"textOfFile", toQt(source.text)}, {"lacksEdits", source.lacksEdits}};
  writeAtomically(record, QJsonDocument{fields}.toJson().toStdString());
}

Input readAutosave(const fs::path& record) {
  const QJsonObject fields = fieldsOf(record);
  if (fields.isEmpty()) {
    throw InputError{record.string() + ": this autosave is missing or damaged"};
  }
  Input input = sceneAndRunOf(record, toPath(fields["name"].toString()).string());
  input.source = {toPath(fields["file"].toString()), fields["isSceneFile"].toBool(),
                  fields["textOfFile"].toString().toStdString(), fields["lacksEdits"].toBool(), fs::absolute(record)};
  return input;
}

}  // namespace fluxarium::gui
