#pragma once

#include <QObject>

#include <filesystem>

namespace fluxarium::gui {

class Session;

/// Opens and saves scenes, asking for names, and before edits to a file are lost.
class SceneFiles : public QObject {
  Q_OBJECT

public:
  SceneFiles(Session& session, QWidget* window) : session_{&session}, window_{window} {}

  /// A path or the name of a built-in scene.
  void open(const QString& input);
  void browse();
  void reload();
  /// These return false if the scene was not saved.
  bool save();
  bool saveAs();
  /// Whether the scene may be replaced. A built-in one always may: its sliders are there to be played with.
  bool mayDiscard();

signals:
  void saved(const QString& message);
  void failed(const QString& message);

private:
  bool write(const std::filesystem::path& file);
  /// A value that has been typed but not entered counts as an edit.
  void commitTyping() const;
  QString folder() const;

  Session* session_;
  QWidget* window_;
};

}  // namespace fluxarium::gui
