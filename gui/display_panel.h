#pragma once

#include <QWidget>

#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "compute/run/cell_layer.h"
#include "compute/scene/parameter.h"
#include "render/canvas.h"

class QComboBox;
class QLabel;

namespace fluxarium::gui {

class ParameterForm;
class Session;
class Viewport;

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
  std::vector<double> details_;  ///< The factors that detail_ offers.
  bool inSpace_ = false;
  std::vector<std::string_view> idleKeys_;  ///< Those that do nothing to the frame on show.
  std::optional<Range> limitTravel_;
  /// Whether the values had a sign, whether they were particles', their own hue, and the theme, as of the swatches.
  std::optional<std::tuple<bool, bool, std::optional<CellLayer::Hue>, render::Theme>> swatchesFor_;
};

}  // namespace fluxarium::gui
