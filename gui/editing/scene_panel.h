#pragma once

#include <QWidget>

#include "compute/scene/followed.h"
#include "gui/editing/item_list.h"

class QLabel;
class QToolButton;

namespace fluxarium::gui {

class ParameterForm;
class Session;

/// The items of the scene, and the parameters of the one that is selected. The first item gathers the controls
/// that the solver features, if there are any.
class ScenePanel : public QWidget {
  Q_OBJECT

public:
  explicit ScenePanel(Session& session);

  void select(const QString& section, const QString& name);
  /// Has the controls that nothing overrides show these. May be null.
  void follow(const std::shared_ptr<const FollowedValues>& values);

signals:
  /// A person has turned to this item; the name is empty for a table that has none.
  void turnedTo(const QString& name);

protected:
  void resizeEvent(QResizeEvent* event) override;

private:
  void showSelection();
  void showFeatured();
  void showParameters(std::vector<Parameter> parameters, const QStringList& groups);
  void showItem(const SceneItem& item);
  /// Drops the selected item's table: one of the solver's own is released, and any other is removed.
  void dropItem();

  Session* session_;
  ItemList* list_;
  QLabel* heading_;
  QToolButton* drop_;
  ParameterForm* form_;
  QLabel* hint_;
  std::shared_ptr<const FollowedValues> followed_;
  bool sceneIsNew_ = true;
};

}  // namespace fluxarium::gui
