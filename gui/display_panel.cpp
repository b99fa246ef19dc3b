#include "gui/display_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QLabel>

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/run/cell_layer.h"
#include "compute/scene/units.h"
#include "gui/controls/number_control.h"
#include "gui/controls/parameter_form.h"
#include "gui/panel_layout.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "gui/viewport.h"
#include "render/cell_colors.h"
#include "render/colormap.h"
#include "render/shown_values.h"

namespace fluxarium::gui {
namespace {

constexpr double kLimitReach = 100;
constexpr QSize kSwatchSize{28, 12};
constexpr int kSwatchColors = 4 * kSwatchSize.width();

std::vector<std::string_view> idleKeysOf(const Frame& frame) {
  std::vector<std::string_view> keys;
  if (!render::showsValues(frame)) {
    keys = {"view.colormap", "view.range", "view.limit", "view.floor", "view.decibels"};
    if (!frame.voxels && !frame.cells) {
      keys.emplace_back("view.field");
    }
  }
  if ((frame.voxels || frame.cells) && frame.space && frame.space->markers.empty()) {
    keys.emplace_back("view.outlines");
  }
  return keys;
}

/// Where the legend ends now. Voxels bring their own range, whose top may be a height below zero, which no limit can
/// be.
double topOf(const Viewport& viewport) {
  const Frame* frame = viewport.frame();
  if (frame != nullptr && frame->cells) {
    return frame->cells->high > 0 ? frame->cells->high : 1;
  }
  if (frame == nullptr || !frame->voxels) {
    return viewport.range().top();
  }
  return frame->voxels->high > 0 ? frame->voxels->high : frame->voxels->high - frame->voxels->low;
}

/// Twice the detail is 8 times the work in 2-D and 16 times in 3-D, so there the steps are smaller.
std::vector<double> detailChoices(bool inSpace, double gpuFactor) {
  std::vector<double> factors = inSpace ? std::vector<double>{0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8}
                                        : std::vector<double>{0.5, 1, 2, 4, 8, 16};
  if (std::ranges::count(factors, gpuFactor) == 0) {
    factors.insert(std::ranges::upper_bound(factors, gpuFactor), gpuFactor);
  }
  return factors;
}

QString factorText(double factor) {
  return factor == 0.5 ? QString{"× ½"} : "× " + QString::number(factor, 'g', 3);
}

/// `colors` are kSwatchColors.
QIcon swatchOf(const std::vector<render::Rgb>& colors) {
  const QSize size = kSwatchSize * 4;
  QImage strip{size.width(), 1, QImage::Format_RGB32};
  for (int x = 0; const render::Rgb color : colors) {
    strip.setPixel(x++, 0, qRgb(color.red, color.green, color.blue));
  }
  const QPixmap picture = QPixmap::fromImage(strip.scaled(size));
  QIcon swatch{picture};
  swatch.addPixmap(picture, QIcon::Selected);
  return swatch;
}

/// A fixed range needs a limit, and a limit has the unit of its field. `top` is where the legend ends now.
std::vector<Edit> withMatchingRange(const Edit& edit, const Scene& scene, double top) {
  std::vector<Edit> edits{edit};
  if (edit.key == "view.range" && edit.value == Value{std::string{"fixed"}}) {
    const Parameter& limit = *scene.find("view.limit");
    edits.push_back({limit.key, writtenValue(limit.shownUnit.empty() ? top : top * unitInSi(limit.shownUnit), limit)});
  } else if (edit.key == "view.range" || edit.key == "view.field") {
    edits.push_back({"view.limit", std::nullopt});
    if (edit.key == "view.field" && scene.view.range == ViewSettings::RangeMode::Fixed) {
      edits.push_back({"view.range", Value{std::string{"auto"}}});
    }
  }
  return edits;
}

}  // namespace

DisplayPanel::DisplayPanel(Session& session, const Viewport& viewport)
    : session_{&session},
      viewport_{&viewport},
      form_{new ParameterForm},
      detail_{new QComboBox},
      resolution_{makeQuietLabel()} {
  detail_->setObjectName("detail");
  detail_->setAccessibleName("Detail");
  detail_->setToolTip(
      "<b>Detail</b><br>How many times finer than the scene as it was opened. It is saved with the "
      "scene. Twice the detail is 8 times the work in 2-D, and 16 times in 3-D.<br><i>A change starts the run "
      "again.</i>");
  detail_->setMinimumWidth(fontMetrics().horizontalAdvance("× 8.88") + 34);
  detail_->setMaxVisibleItems(16);
  tameControl(detail_);
  resolution_->setObjectName("resolution");
  resolution_->setWordWrap(true);
  auto* detailRow = new QHBoxLayout;
  detailRow->addWidget(resolution_, 1);
  detailRow->addWidget(detail_);

  QVBoxLayout* column = addScrollingColumn(makePanelLayout(*this));
  setMinimumWidth(fontMetrics().horizontalAdvance('0') * 28);  // A reservoir's units are long.
  column->addWidget(makeHeading("Display"));
  column->addWidget(form_);
  column->addSpacing(4);
  column->addWidget(makeRule(Qt::Horizontal));
  column->addWidget(makeHeading("Detail"));
  column->addLayout(detailRow);
  column->addStretch();

  connect(form_, &ParameterForm::proposed, this,
          [this](const Edit& edit) { session_->edit(withMatchingRange(edit, *session_->scene(), topOf(*viewport_))); });
  connect(form_, &ParameterForm::unreadable, &session, &Session::complain);
  connect(detail_, &QComboBox::activated, this,
          [this](int index) { session_->setDetail(details_.at(static_cast<std::size_t>(index))); });
  connect(&session, &Session::changed, this, &DisplayPanel::refresh);
  connect(&session, &Session::opened, this, [this] { swatchesFor_.reset(); });
  connect(&viewport, &Viewport::frameChanged, this, [this] {
    if (std::exchange(inSpace_, viewport_->showsSpace()) != viewport_->showsSpace()) {
      refreshDetail();
    }
    if (auto idle = idleKeysOf(*viewport_->frame()); idle != idleKeys_) {
      idleKeys_ = std::move(idle);
      swatchesFor_.reset();
      refresh();
    }
    refreshSwatches();
  });
}

void DisplayPanel::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) {
    refreshSwatches();
  }
  QWidget::changeEvent(event);
}

void DisplayPanel::refresh() {
  std::vector<Parameter> parameters;
  std::ranges::copy_if(
      session_->scene()->parameters, std::back_inserter(parameters), [this](const Parameter& parameter) {
        return parameter.section == "view" && isOffered(parameter) && std::ranges::count(idleKeys_, parameter.key) == 0;
      });
  centerLimitTravel(parameters);
  form_->setParameters(std::move(parameters));
  refreshDetail();
  refreshSwatches();
}

void DisplayPanel::centerLimitTravel(std::vector<Parameter>& parameters) {
  const auto limit = std::ranges::find(parameters, "view.limit", &Parameter::key);
  if (limit == parameters.end()) {
    limitTravel_.reset();
    return;
  }
  const double value = limit->value.number();
  if (!limitTravel_ || value < limitTravel_->min || value > limitTravel_->max) {
    limitTravel_ = {value / kLimitReach, value * kLimitReach};
  }
  limit->slider = {*limitTravel_};
}

void DisplayPanel::refreshDetail() {
  if (auto choices = detailChoices(inSpace_, session_->scene()->detail.gpuFactor); choices != details_) {
    details_ = std::move(choices);
    detail_->clear();
    for (const double choice : details_) {
      detail_->addItem(factorText(choice));
    }
  }
  const double factor = session_->detail().value_or(1);
  const auto listed = std::ranges::find_if(details_, [&](double step) { return std::abs(factor / step - 1) < 1e-9; });
  detail_->setPlaceholderText(factorText(factor));
  detail_->setCurrentIndex(listed == details_.end() ? -1 : static_cast<int>(listed - details_.begin()));
  detail_->setVisible(session_->detail().has_value());
  detail_->update();
  resolution_->setText(toQt(session_->scene()->detail.resolution));
}

void DisplayPanel::refreshSwatches() {
  const Frame* frame = viewport_->frame();
  const bool showsSign = frame == nullptr || (frame->field && frame->field->isSigned &&
                                              frame->view.range != ViewSettings::RangeMode::Decibels);
  const bool ofParticles = frame != nullptr && !frame->field;
  const auto hue = frame != nullptr && frame->cells ? frame->cells->hue : std::nullopt;
  const std::tuple wanted{showsSign, ofParticles, hue, currentTheme()};
  const auto* control = wanted == swatchesFor_ ? nullptr : form_->findChild<QWidget*>("view.colormap");
  if (control == nullptr) {
    return;
  }
  swatchesFor_ = wanted;
  auto* choice = control->findChild<QComboBox*>();
  choice->setIconSize(kSwatchSize);
  for (int i = 0; i < choice->count(); ++i) {
    const bool automatic = choice->itemText(i) == "auto";
    const std::string name =
        ofParticles && automatic ? std::string{render::kParticleColormap} : choice->itemText(i).toStdString();
    choice->setItemIcon(i, swatchOf(hue && automatic ? render::hueColors(*hue, kSwatchColors)
                                                     : render::legendColors({.colormap = name}, showsSign,
                                                                            currentTheme(), kSwatchColors)));
  }
}

}  // namespace fluxarium::gui
