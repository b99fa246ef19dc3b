#pragma once

#include <QAction>

#include <memory>

#include "compute/run/placing.h"

class QActionGroup;
class QMenu;

namespace fluxarium::gui {

class Session;
class Viewport;

/// The tool with which a click on the picture adds an item to the scene, wherever a frame has a Placing.
class PlacingTool : public QObject {
  Q_OBJECT

public:
  PlacingTool(Session& session, Viewport& viewport);

  /// Checked while the tool is in hand, and invisible while there is nothing to add.
  QAction* action() const { return action_; }
  /// The kinds of item. To choose one takes up the tool.
  QMenu* kinds() const { return menu_; }

signals:
  /// Empty when the tool is put down.
  void hinted(const QString& text);
  /// Why a click added nothing; empty once that is out of date.
  void missed(const QString& why);
  void placed(const QString& section, const QString& name);

protected:
  /// Enter stands for a click in the middle of the view.
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  void followFrame();
  void fillMenu();
  void showKind();
  void take(bool inHand);
  void place();

  Session* session_;
  Viewport* viewport_;
  QAction* action_;
  QMenu* menu_;
  QActionGroup* choices_;
  std::shared_ptr<const Placing> placing_;
  std::size_t kind_ = 0;
};

}  // namespace fluxarium::gui
