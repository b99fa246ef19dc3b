#pragma once

#include <QWidget>

class QAction;
class QSplitter;

namespace fluxarium::gui {

class MainWindow;

/// The middle of the window: the stage with the panels round it, or with the gallery beside it. Which panels show,
/// their sizes and the window's place are remembered. A panel that has not been dragged has a share of the window.
class Panels : public QWidget {
public:
  Panels(MainWindow& window, QWidget* stage);

  /// Adds to the View menu, and puts the window and its panels as they were left.
  void addCommands();
  void showGallery(bool shown);

protected:
  void resizeEvent(QResizeEvent* event) override;
  /// Of the window: its closing.
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  struct Panel {
    const char* name;  ///< Of its command and its settings.
    QWidget* widget;
    QAction* shown = nullptr;
    int size = 0;  ///< As dragged; zero if it has not been.
  };

  void addSwitch(Panel& panel, const QString& text, const QKeySequence& keys, const QString& help);
  void noteDrag(const QSplitter& splitter, int handle);
  void arrange();
  void restore();
  void store() const;
  void reset();

  MainWindow* window_;
  Panel scene_;
  Panel display_;
  Panel plot_;
  QSplitter* down_;
  QSplitter* across_;
  QWidget* galleryRule_;
  QAction* gallery_ = nullptr;
};

}  // namespace fluxarium::gui
