#pragma once

#include <QWidget>

#include "compute/scene/followed.h"
#include "gui/editing/item_tree.h"

class QLabel;
class QSplitter;
class QToolButton;

namespace fluxarium::gui {

class Editor;
class ParameterForm;
class Session;

/// The items of the scene, and the parameters of the one that was last selected. The first item gathers the
/// controls that the solver features, if there are any.
class ScenePanel : public QWidget {
  Q_OBJECT

public:
  explicit ScenePanel(Session& session);

  Editor& editor() const { return *editor_; }
  ItemTree& tree() const { return *tree_; }
  void select(const QString& section, const QString& name);
  /// Has the controls that nothing overrides show these. May be null.
  void follow(const std::shared_ptr<const FollowedValues>& values);

signals:
  /// A person has turned to this item; the name is empty for a table that has none.
  void turnedTo(const QString& name);

protected:
  void resizeEvent(QResizeEvent* event) override;

private:
  void shareHeight();
  void showSelection();
  void showFeatured();
  void showParameters(std::vector<Parameter> parameters, const QStringList& groups);
  void showItem(const SceneItem& item);
  /// Drops the current item's table: one of the solver's own is released, and any other is removed.
  void dropItem();

  Session* session_;
  Editor* editor_;
  ItemTree* tree_;
  QSplitter* splitter_;
  QLabel* heading_;
  QToolButton* drop_;
  ParameterForm* form_;
  QLabel* hint_;
  std::shared_ptr<const FollowedValues> followed_;
  bool sceneIsNew_ = true;
  bool isSharedByHand_ = false;
};

}  // namespace fluxarium::gui
