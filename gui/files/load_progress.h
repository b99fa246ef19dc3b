#pragma once

#include <QElapsedTimer>
#include <QObject>

namespace fluxarium::gui {

class Notices;
class Session;

/// Shows how far the reading or the start of a scene has got, once it has taken long enough to be noticed.
class LoadProgress : public QObject {
public:
  /// It belongs to `notices`.
  LoadProgress(Session& session, Notices& notices);

private:
  void follow();

  Session* session_;
  Notices* notices_;
  QElapsedTimer age_;  ///< Since there was last no load.
  bool announced_ = false;
};

}  // namespace fluxarium::gui
