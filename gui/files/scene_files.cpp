#include "gui/files/scene_files.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>

#include "gui/launch.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr const char* kFilter = "Scenes (*.toml);;All files (*)";
constexpr const char* kOpenFilter =
    "Scenes, decks and maps (*.toml *.DATA *.data *.bt);;Scenes (*.toml);;ECLIPSE decks (*.DATA *.data);;"
    "OctoMap files (*.bt);;All files (*)";
constexpr qsizetype kMostRecent = 10;

}  // namespace

SceneFiles::SceneFiles(Session& session, QWidget* window) : session_{&session}, window_{window} {
  connect(&session, &Session::opened, this, &SceneFiles::remember);
}

QStringList SceneFiles::recent() {
  QStringList names = QSettings{}.value("recent").toStringList();
  names.removeIf([](const QString& name) { return !QFile::exists(name); });
  return names;
}

void SceneFiles::remember() const {
  if (session_->file().empty()) {
    return;
  }
  QSettings settings;
  QStringList names = settings.value("recent").toStringList();
  names.prepend(QFileInfo{fromPath(session_->file())}.canonicalFilePath());
  names.removeDuplicates();
  settings.setValue("recent", names.mid(0, kMostRecent));
}

void SceneFiles::commitTyping() const {
  if (auto* field = qobject_cast<QLineEdit*>(window_->focusWidget())) {
    field->clearFocus();
  }
}

QString SceneFiles::folder() const {
  return session_->file().empty() ? QDir::currentPath() : fromPath(session_->file().parent_path());
}

void SceneFiles::openFirst(const LaunchOptions& options) {
  session_->open(options.scene,
                 options.builtIn ? std::filesystem::path{} : std::filesystem::absolute(options.scene->document.name()));
}

void SceneFiles::open(const QString& input) {
  if (mayDiscard()) {
    session_->open(toPath(input).string());
  }
}

void SceneFiles::browse() {
  if (const QString name = QFileDialog::getOpenFileName(window_, "Open", folder(), kOpenFilter); !name.isEmpty()) {
    open(name);
  }
}

void SceneFiles::browseForFolder() {
  if (const QString name = QFileDialog::getExistingDirectory(window_, "Open Recording", folder()); !name.isEmpty()) {
    open(name);
  }
}

void SceneFiles::reload() {
  // Saving is not offered: it would overwrite the very file that is to be read.
  if (!session_->hasSceneFile() || !session_->isModified() ||
      QMessageBox::question(window_, "Reload Scene",
                            "Discard your changes and read " + fromPath(session_->file().filename()) + " again?",
                            QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Discard) {
    session_->reload();
  }
}

bool SceneFiles::save() {
  commitTyping();
  if (!session_->hasSceneFile()) {
    return saveAs();
  }
  if (session_->fileChangedOutside()) {
    QMessageBox box{QMessageBox::Warning, "File Changed",
                    fromPath(session_->file().filename()) +
                        " has been changed by another program. Saving here would lose those changes.",
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_};
    box.button(QMessageBox::Save)->setText("Save &As…");
    box.button(QMessageBox::Discard)->setText("&Overwrite");
    box.setDefaultButton(QMessageBox::Cancel);
    if (const int answer = box.exec(); answer != QMessageBox::Discard) {
      return answer == QMessageBox::Save && saveAs();
    }
  }
  return write(std::filesystem::path{session_->file()});
}

bool SceneFiles::saveAs() {
  commitTyping();
  QFileDialog dialog{window_, "Save Scene As", folder(), kFilter};
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("toml");
  std::filesystem::path name = session_->file().empty() ? "scene" : session_->file().filename();
  dialog.selectFile(fromPath(session_->hasSceneFile() ? name : name.replace_extension(".toml")));
  return dialog.exec() == QDialog::Accepted && write(toPath(dialog.selectedFiles().constFirst()));
}

bool SceneFiles::write(const std::filesystem::path& file) {
  try {
    session_->saveAs(file);
  } catch (const std::exception& error) {
    emit failed("The scene was not saved: " + toQt(error.what()));
    return false;
  }
  remember();
  emit saved("Saved the scene to " + fromPath(file));
  return true;
}

bool SceneFiles::mayDiscard() {
  commitTyping();
  if (!session_->hasSceneFile() || !session_->isModified()) {
    return true;
  }
  const auto answer = QMessageBox::question(
      window_, "Unsaved Changes", "Save your changes to " + fromPath(session_->file().filename()) + "?",
      QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

}  // namespace fluxarium::gui
