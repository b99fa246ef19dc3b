#pragma once

#include <QObject>

#include <filesystem>

namespace fluxarium::gui {

struct LaunchOptions;
class Session;

/// Opens and saves scenes, asking for names, and before edits to a file are lost.
class SceneFiles : public QObject {
  Q_OBJECT

public:
  SceneFiles(Session& session, QWidget* window);

  void openFirst(const LaunchOptions& options);
  /// A path or the name of a built-in scene.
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
  /// Whether the scene may be replaced. One with no scene file always may: its sliders are there to be played with.
  bool mayDiscard();

signals:
  void saved(const QString& message);
  void failed(const QString& message);

private:
  bool write(const std::filesystem::path& file);
  /// A value that has been typed but not entered counts as an edit.
  void commitTyping() const;
  void remember() const;

  Session* session_;
  QWidget* window_;
};

}  // namespace fluxarium::gui
