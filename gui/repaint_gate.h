#pragma once

#include <QTimer>

namespace fluxarium::gui {

class Session;
class Viewport;

/// To repaint any widget, Qt composes the whole window on the GPU, and that time is taken from the solver. While a run
/// goes on, this has the other widgets' repaints wait a little for the view's next one.
class RepaintGate : public QObject {
public:
  RepaintGate(QWidget& window, const Session& session, Viewport& view);

  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  void open();

  QWidget* window_;
  const Session* session_;
  QTimer patience_;  ///< Runs while a repaint is held back.
  bool isOpen_ = false;
};

}  // namespace fluxarium::gui
