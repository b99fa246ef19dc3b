#pragma once

#include <QWidget>

#include <memory>

#include "gui/files/scene_files.h"
#include "gui/launch.h"
#include "gui/session.h"

namespace fluxarium::gui {

class Captures;
class CommandBar;
class Flight;
class Gallery;
class Notices;
class Panels;
class PlacingTool;
class ProbePlot;
class ScenePanel;
class Viewport;

/// Lays out the parts of the window and joins them to one Session. The run starts once the window is shown.
class MainWindow : public QWidget {
  Q_OBJECT

public:
  /// Those round the view.
  struct Parts {
    Gallery* gallery = nullptr;
    ScenePanel* scenePanel = nullptr;
    QWidget* displayPanel = nullptr;
    ProbePlot* plot = nullptr;
    QWidget* timeline = nullptr;
  };

  explicit MainWindow(LaunchOptions options);
  ~MainWindow() override;
  MainWindow(const MainWindow&) = delete;
  MainWindow& operator=(const MainWindow&) = delete;

  Session& session() { return session_; }
  SceneFiles& files() { return files_; }
  Viewport& viewport() { return *viewport_; }
  Captures& captures() { return *captures_; }
  Flight& flight() { return *flight_; }
  PlacingTool& placingTool() { return *placingTool_; }
  Notices& notices() { return *notices_; }
  CommandBar& commands() { return *commands_; }
  const Parts& parts() const { return parts_; }
  const LaunchOptions& options() const { return options_; }

signals:
  /// Escape has found no load to cancel, tool to put down or flight to end.
  void escaped();

protected:
  void showEvent(QShowEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool focusNextPrevChild(bool next) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  Panels* layOut();
  void showScene();

  LaunchOptions options_;
  Session session_;
  SceneFiles files_;
  Viewport* viewport_;
  Notices* notices_;
  Flight* flight_;
  PlacingTool* placingTool_;
  std::unique_ptr<Captures> captures_;
  CommandBar* commands_ = nullptr;
  Parts parts_;
  std::optional<Box> domain_;
  bool begun_ = false;
};

}  // namespace fluxarium::gui
