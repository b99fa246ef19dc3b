#include "gui/files/scene_files.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>

#include <utility>

#include "compute/saved/saved_run.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "gui/files/autosave.h"
#include "gui/files/run_writer.h"
#include "gui/launch.h"
#include "gui/plots/sweep_window.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr const char* kFilter = "Scenes (*.toml);;All files (*)";
constexpr const char* kOpenFilter =
    "All that can be opened (*.toml *.flux *.png *.DATA *.data *.bt *.csv);;Scenes (*.toml);;Saved runs (*.flux);;"
    "Screenshots (*.png);;ECLIPSE decks (*.DATA *.data);;OctoMap files (*.bt);;Tables of sweeps (*.csv);;All files (*)";
constexpr qsizetype kMostRecent = 10;

void remember(const std::filesystem::path& file) {
  const QString name = QFileInfo{fromPath(file)}.canonicalFilePath();
  if (file.empty() || name.isEmpty()) {
    return;
  }
  QSettings settings;
  QStringList names = settings.value("recent").toStringList();
  names.prepend(name);
  names.removeDuplicates();
  settings.setValue("recent", names.mid(0, kMostRecent));
}

/// Empty if the dialog was cancelled.
std::filesystem::path askForName(QWidget* window, const QString& title, const QString& filter,
                                 const std::filesystem::path& proposal, const QString& suffix) {
  QFileDialog dialog{window, title, fromPath(proposal.parent_path()), filter};
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  dialog.selectFile(fromPath(proposal.filename()));
  return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().constFirst()) : std::filesystem::path{};
}

}  // namespace

SceneFiles::SceneFiles(Session& session, QWidget* window)
    : session_{&session},
      window_{window},
      writer_{std::make_unique<RunWriter>(session)},
      autosave_{std::make_unique<Autosave>(session, *writer_)} {
  connect(&session, &Session::opened, this, [this] {
    lastRun_.clear();
    remember(session_->file());
  });
  connect(&session, &Session::goalReached, this, [this] { writeRun(promisedRun_); });
  connect(&session, &Session::opening, this, [this] { writeRun(std::exchange(promisedRun_, {})); });
}

SceneFiles::~SceneFiles() = default;

QStringList SceneFiles::recent() {
  QStringList names = QSettings{}.value("recent").toStringList();
  names.removeIf([](const QString& name) { return !QFile::exists(name); });
  return names;
}

QString SceneFiles::sceneName() const {
  return session_->file().empty() ? "“" + toQt(session_->scene()->title) + "”" : fromPath(session_->file().filename());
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
  if (options.takenUp) {
    session_->open(*options.takenUp);
  } else {
    session_->open(options.scene, options.builtIn ? std::string{} : options.scene->document.name());
  }
  promisedRun_ = options.save;
}

void SceneFiles::open(const QString& input) {
  const std::string name = toPath(input);
  if (const auto table = sweep::sweepTableOf(name); table && !isBuiltInScene(name)) {
    openSweep(*table);
  } else if (mayDiscard()) {
    session_->open(name);
  }
}

void SceneFiles::openSweep(const std::filesystem::path& table) {
  try {
    auto* plot = new SweepWindow{table, sweep::readSweepTable(table), window_};
    plot->setAttribute(Qt::WA_DeleteOnClose);
    plot->show();
    remember(table);
  } catch (const InputError& error) {
    session_->complain(toQt(error.what()));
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
  commitTyping();
  if (!session_->hasSceneFile() || !session_->hasEditsToLose()) {
    if (mayDiscard()) {
      session_->reload();
    }
    return;
  }
  // Saving in place would overwrite the very file that is to be read.
  QMessageBox box{QMessageBox::Question, "Reload Scene", "Discard your changes and read " + sceneName() + " again?",
                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_};
  box.button(QMessageBox::Save)->setText("Save &As…");
  box.setDefaultButton(QMessageBox::Cancel);
  const std::filesystem::path file = session_->file();
  if (const int answer = box.exec(); answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveAs())) {
    session_->open(file.string());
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
  std::filesystem::path name = session_->file().empty() ? "scene" : session_->file().filename();
  if (!session_->hasSceneFile()) {
    name.replace_extension(".toml");
  }
  const std::filesystem::path file = askForName(window_, "Save Scene As", kFilter, toPath(folder()) / name, "toml");
  return !file.empty() && write(file);
}

void SceneFiles::saveRun() {
  commitTyping();
  std::filesystem::path name{session_->scene()->document.name()};
  name = (session_->file().empty() ? name : session_->file()).filename().replace_extension(".flux");
  const std::filesystem::path proposal = lastRun_.empty() ? toPath(folder()) / name : lastRun_;
  writeRun(askForName(window_, "Save Run", "Saved runs (*.flux)", proposal, "flux"));
}

void SceneFiles::writeRun(const std::filesystem::path& file) {
  if (file.empty()) {
    return;
  }
  const auto done = [this, file, kept = session_->keeper()](const RunWriter::Outcome& outcome) {
    if (!outcome.error.isEmpty()) {
      runFailed_ = true;
      emit failed("The run was not saved: " + outcome.error);
      return;
    }
    kept();
    remember(file);
    emit saved("Saved the run at step " + groupDigits(outcome.at.step) + " to " + fromPath(file));
  };
  try {
    requireSavable(file);
  } catch (const std::exception& error) {
    done({.error = toQt(error.what())});
    return;
  }
  lastRun_ = file;
  writer_->save({file, done});
}

bool SceneFiles::write(const std::filesystem::path& file) {
  try {
    session_->saveAs(file);
  } catch (const std::exception& error) {
    emit failed("The scene was not saved: " + toQt(error.what()));
    return false;
  }
  remember(file);
  emit saved("Saved the scene to " + fromPath(file));
  return true;
}

bool SceneFiles::mayDiscard() {
  commitTyping();
  const bool runHoldsThem = !promisedRun_.empty() && session_->isAlive();
  if (!session_->hasEditsToLose() || runHoldsThem || autosave_->isLeft()) {
    return true;
  }
  const QString question = session_->hasSceneFile() ? "Save your changes to " + sceneName() + "?"
                                                    : "Save your changes to " + sceneName() + " in a new scene file?";
  QMessageBox box{QMessageBox::Question, "Unsaved Changes", question,
                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_};
  box.setTextFormat(Qt::PlainText);
  box.setDefaultButton(QMessageBox::Save);
  const int answer = box.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool SceneFiles::finish(bool interrupted) {
  session_->cancelLoad();
  session_->pause();
  runFailed_ = false;
  if (!autosave_->isLeft()) {  // If it is, the window that has taken over will keep the promise.
    writeRun(std::exchange(promisedRun_, {}));
  }
  writer_->finish();
  if (interrupted || runFailed_) {
    autosave_->leave();
  }
  return !runFailed_;
}

}  // namespace fluxarium::gui
