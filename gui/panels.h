#pragma once

#include <QWidget>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compute/scene/parameter.h"
#include "render/canvas.h"

class QComboBox;
class QLabel;
class QListWidget;

namespace fluxarium::gui {

class ParameterForm;
class Session;
class Viewport;

/// The items of the scene, and the parameters of the one that is selected.
class ScenePanel : public QWidget {
public:
  explicit ScenePanel(Session& session);

protected:
  void resizeEvent(QResizeEvent* event) override;

private:
  struct Item {
    std::string section;
    std::string name;

    bool operator==(const Item&) const = default;
  };

  void refresh();
  void fillList(std::vector<Item> items);
  /// Whole rows, in at most a quarter of the panel.
  void sizeList();
  void selectFirstSource();
  void showSelection();

  Session* session_;
  QListWidget* list_;
  QLabel* heading_;
  ParameterForm* form_;
  std::vector<Item> items_;
};

/// What is drawn and how, and the detail of the scene.
class DisplayPanel : public QWidget {
public:
  DisplayPanel(Session& session, const Viewport& viewport);

protected:
  void changeEvent(QEvent* event) override;

private:
  void refresh();
  /// No scene knows how strong its field will be, so the slider of a fixed range reaches either way from its value.
  void centerLimitTravel(std::vector<Parameter>& parameters);
  void refreshDetail();
  void refreshSwatches();

  Session* session_;
  const Viewport* viewport_;
  ParameterForm* form_;
  QComboBox* detail_;
  QLabel* resolution_;
  std::optional<Range> limitTravel_;
  /// Whether the field had a sign, and the theme, when the swatches were drawn.
  std::optional<std::pair<bool, render::Theme>> swatchesFor_;
};

}  // namespace fluxarium::gui
