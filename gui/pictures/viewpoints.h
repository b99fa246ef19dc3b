#pragma once

#include <QObject>

#include <optional>

#include "compute/run/picture_settings.h"

namespace fluxarium::gui {

class MainWindow;

/// Saves the window's view in its scene and takes it back there. A scene that is opened starts on its own viewpoint.
/// Each change is one edit of the scene.
class Viewpoints : public QObject {
public:
  explicit Viewpoints(MainWindow& window);

  /// Under a new name.
  void saveView();
  /// The view takes the place of `viewpoint`, which keeps its name and time.
  void replace(const Viewpoint& viewpoint);
  void goTo(const Viewpoint& viewpoint);
  void rename(const Viewpoint& viewpoint, const std::string& name);
  void setTime(Viewpoint viewpoint, std::optional<double> time);
  void remove(const Viewpoint& viewpoint);
  /// Empty for the whole scene.
  void openOn(const std::string& name);

private:
  const PictureSettings& picture() const;
  void moveView(const Viewpoint& viewpoint);
  void expectScene();
  void meetScene();

  MainWindow* window_;
  bool awaitsScene_ = false;
  std::optional<std::uint64_t> lastRun_;  ///< Of the frame on show when a scene was opened.
};

}  // namespace fluxarium::gui
