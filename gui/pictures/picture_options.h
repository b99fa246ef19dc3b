#pragma once

#include <QObject>

#include "compute/run/picture_settings.h"

class QFormLayout;

namespace fluxarium::gui {

class Session;
class Viewpoints;

/// The rows of a dialog that choose the scene's [picture] settings. The scene stays as it is until apply().
class PictureOptions : public QObject {
  Q_OBJECT

public:
  /// It belongs to `rows`.
  PictureOptions(Session& session, Viewpoints& viewpoints, QFormLayout& rows, bool forRecording);

  const PictureSettings& chosen() const { return chosen_; }
  void apply();

signals:
  void changed();

private:
  void addBackground(QFormLayout& rows);
  void addMarks(QFormLayout& rows);
  void addViewpoint(QFormLayout& rows, Viewpoints& viewpoints);
  void addMotion(QFormLayout& rows);
  /// Gives it the key's name and help.
  void describe(QWidget* control, const std::string& key) const;

  Session* session_;
  PictureSettings initial_;
  PictureSettings chosen_;
};

}  // namespace fluxarium::gui
