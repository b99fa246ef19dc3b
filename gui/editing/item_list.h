#pragma once

#include <QWidget>

#include <optional>
#include <string>
#include <vector>

class QLineEdit;
class QListWidget;

namespace fluxarium {
struct Scene;
struct Parameter;
}  // namespace fluxarium

namespace fluxarium::gui {

/// A table of a scene. With no section, it stands for the controls that the solver features.
struct SceneItem {
  std::string section;
  std::string name;

  auto operator<=>(const SceneItem&) const = default;
};

/// Whether the scene panel has a control for `parameter`.
bool belongsToAnItem(const Parameter& parameter);
/// Whether its solver wants it seen first.
bool isFeatured(const Parameter& parameter, const Scene& scene);
/// Whether it is on the page of featured controls. Items that come and go are not, as there may be hundreds.
bool isGathered(const Parameter& parameter, const Scene& scene);
/// A table named after the solver holds the settings of its method.
QString nameOfSection(const std::string& section, const Scene& scene);

/// The items of a scene, of which one is selected. A long list has a field that narrows it.
class ItemList : public QWidget {
  Q_OBJECT

public:
  ItemList();

  /// The selection stays, unless it has gone or the scene `isNew` and has other items.
  void showScene(const Scene& scene, bool isNew);
  std::optional<SceneItem> selected() const;
  void select(const SceneItem& item);
  /// It shows as many whole rows as fit.
  void setRoom(int pixels);

signals:
  void selectionChanged();

private:
  void narrow();
  void resizeList();

  QLineEdit* search_;
  QListWidget* list_;
  std::vector<SceneItem> items_;
  int room_ = 0;
};

}  // namespace fluxarium::gui
