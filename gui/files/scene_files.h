#pragma once

#include <QObject>

#include <filesystem>
#include <memory>

namespace fluxarium::gui {

class Autosave;
struct LaunchOptions;
class RunWriter;
class Session;

/// Opens and saves scenes and runs, asking for names, and before edits are lost.
class SceneFiles : public QObject {
  Q_OBJECT

public:
  SceneFiles(Session& session, QWidget* window);
  ~SceneFiles() override;
  SceneFiles(const SceneFiles&) = delete;
  SceneFiles& operator=(const SceneFiles&) = delete;

  Autosave& autosave() { return *autosave_; }
  RunWriter& writer() { return *writer_; }

  void openFirst(const LaunchOptions& options);
  /// A path or the name of a built-in scene. A sweep's table gets a window of its own, and the run goes on.
  void open(const QString& input);
  void browse();
  void browseForFolder();
  /// What was opened or saved lately and is still there, newest first.
  static QStringList recent();
  /// Where dialogs start.
  QString folder() const;
  void reload();
  /// These return false if the scene was not saved.
  bool save();
  bool saveAs();
  /// Asks for a name. saved() or failed() follows, once the file has been written.
  void saveRun();
  /// Where the command line has asked for the first scene's run to be saved. Empty once another has been opened.
  const std::filesystem::path& promisedRun() const { return promisedRun_; }
  /// Whether the scene may be replaced. Asks, if edits other than to the view and the speed would be lost.
  bool mayDiscard();
  /// Before the program ends: saves the promised run, and waits for every run that is being written. Returns whether
  /// all were saved. If not, or if the program was `interrupted`, the autosave stays for the next window.
  bool finish(bool interrupted);

signals:
  void saved(const QString& message);
  void failed(const QString& message);

private:
  void openSweep(const std::filesystem::path& table);
  bool write(const std::filesystem::path& file);
  void writeRun(const std::filesystem::path& file);
  /// A value that has been typed but not entered counts as an edit.
  void commitTyping() const;
  /// For questions: the file's name, or else the scene's title.
  QString sceneName() const;

  Session* session_;
  QWidget* window_;
  std::unique_ptr<RunWriter> writer_;
  std::unique_ptr<Autosave> autosave_;
  std::filesystem::path promisedRun_;
  std::filesystem::path lastRun_;  ///< Where this scene's run was last saved.
  bool runFailed_ = false;
};

}  // namespace fluxarium::gui
