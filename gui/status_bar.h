#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <cstdint>

class QLabel;

namespace fluxarium::gui {

class Captures;
class Session;
class Viewport;

/// The back end, the progress and the tallies of the run, the value under the cursor and the recording. Its fields keep
/// their widths; where room runs out, the least needed go.
class StatusBar : public QWidget {
public:
  StatusBar(Session& session, const Viewport& viewport, const Captures& captures, QString backendNote);

  QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
  void resizeEvent(QResizeEvent* /*event*/) override { fit(); }

private:
  QLabel* addField(const QString& name, const QString& widest, const QString& toolTip);
  void showField(QLabel* field, bool shown);
  void fit();
  void refresh();
  void refreshBackend();
  void refreshProgress();
  void refreshTallies();
  void refreshCursor();
  void refreshFrameRate();

  Session* session_;
  const Viewport* viewport_;
  const Captures* captures_;
  QString backendNote_;
  QLabel* backend_ = nullptr;
  QLabel* step_ = nullptr;
  QLabel* time_ = nullptr;
  QLabel* rate_ = nullptr;
  QLabel* frameRate_ = nullptr;
  QLabel* memory_ = nullptr;
  QLabel* ended_ = nullptr;
  QLabel* tallies_ = nullptr;
  QLabel* cursor_ = nullptr;
  QLabel* recording_ = nullptr;
  QTimer timer_;
  QElapsedTimer sinceCount_;
  std::int64_t paintCount_ = 0;
};

}  // namespace fluxarium::gui
