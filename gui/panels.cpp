#include "gui/panels.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QListWidget>
#include <QScrollArea>

#include <algorithm>
#include <array>
#include <cmath>

#include "gui/number_control.h"
#include "gui/parameter_form.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "gui/viewport.h"
#include "render/colormap.h"

namespace fluxarium::gui {
namespace {

constexpr int kMargin = 12;
constexpr int kFewestRowsInSight = 3;
constexpr std::array kDetails{0.5, 1.0, 2.0, 4.0, 8.0, 16.0};
constexpr double kLimitReach = 100;
constexpr QSize kSwatchSize{28, 12};

/// Adds a scrolling column to `panel`, and returns the column.
QVBoxLayout* addScrollingColumn(QVBoxLayout& panel) {
  auto* contents = new QWidget;
  auto* column = new QVBoxLayout{contents};
  column->setContentsMargins(kMargin, kMargin, kMargin, kMargin);
  column->setSpacing(10);
  auto* area = new QScrollArea;
  area->setWidget(contents);
  area->setWidgetResizable(true);
  area->setFrameShape(QFrame::NoFrame);
  area->setFocusPolicy(Qt::NoFocus);
  panel.addWidget(area, 1);
  return column;
}

QVBoxLayout& makePanelLayout(QWidget& panel) {
  auto* layout = new QVBoxLayout{&panel};
  layout->setContentsMargins({});
  layout->setSpacing(0);
  panel.setMinimumWidth(panel.fontMetrics().horizontalAdvance("0") * 28);
  return *layout;
}

bool belongsToAnItem(const Parameter& parameter) {
  return isOffered(parameter) && !parameter.section.empty() && parameter.section != "view" &&
         parameter.key != "run.speed";
}

QIcon iconOfSection(const std::string& section) {
  const bool known = section == "domain" || section == "object" || section == "source" || section == "probe";
  return icon(known ? toQt(section) : "settings", QPalette::PlaceholderText);
}

QIcon swatchOf(const std::string& colormap, bool isSigned, Theme theme) {
  const QSize size = kSwatchSize * 4;
  const auto colors = render::legendColors({.colormap = colormap}, isSigned, theme, size.width());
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
    edits.push_back({"view.limit", writtenValue(top, scene.find("view.limit")->unit)});
  } else if (edit.key == "view.range" || edit.key == "view.field") {
    edits.push_back({"view.limit", std::nullopt});
    if (edit.key == "view.field" && scene.view.range == ViewSettings::RangeMode::Fixed) {
      edits.push_back({"view.range", Value{std::string{"auto"}}});
    }
  }
  return edits;
}

}  // namespace

ScenePanel::ScenePanel(Session& session)
    : session_{&session}, list_{new QListWidget}, heading_{makeHeading({})}, form_{new ParameterForm} {
  list_->setObjectName("items");
  list_->setAccessibleName("Items of the scene");
  list_->setIconSize({16, 16});
  list_->setFrameShape(QFrame::NoFrame);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->viewport()->setAutoFillBackground(false);
  list_->viewport()->setAttribute(Qt::WA_Hover);
  heading_->setMinimumWidth(1);
  QLabel* title = makeHeading("Scene");
  title->setContentsMargins(kMargin / 2, 0, 0, 0);
  auto* top = new QVBoxLayout;
  top->setContentsMargins(kMargin / 2, kMargin, kMargin / 2, kMargin / 2);
  top->setSpacing(6);
  top->addWidget(title);
  top->addWidget(list_);

  QVBoxLayout& layout = makePanelLayout(*this);
  layout.addLayout(top);
  layout.addWidget(makeRule(Qt::Horizontal));
  QVBoxLayout* column = addScrollingColumn(layout);
  column->addWidget(heading_);
  column->addWidget(form_);
  column->addStretch();

  connect(list_, &QListWidget::currentRowChanged, this, &ScenePanel::showSelection);
  connect(form_, &ParameterForm::proposed, this, [this](const Edit& edit) { session_->edit({edit}); });
  connect(form_, &ParameterForm::unreadable, &session, &Session::complain);
  connect(&session, &Session::changed, this, &ScenePanel::refresh);
}

void ScenePanel::refresh() {
  std::vector<Item> items;
  for (const Parameter& parameter : session_->scene()->parameters) {
    const Item item{parameter.section, parameter.item};
    if (belongsToAnItem(parameter) && std::ranges::find(items, item) == items.end()) {
      items.push_back(item);
    }
  }
  if (items != items_) {
    fillList(std::move(items));
  }
  showSelection();
}

void ScenePanel::fillList(std::vector<Item> items) {
  const QSignalBlocker blocker{list_};
  items_ = std::move(items);
  list_->clear();
  for (const Item& item : items_) {
    QString section = toQt(item.section);
    section[0] = section[0].toUpper();
    auto* row = new QListWidgetItem{iconOfSection(item.section), item.name.empty() ? section : toQt(item.name), list_};
    row->setToolTip(section);
  }
  selectFirstSource();
  sizeList();
}

void ScenePanel::resizeEvent(QResizeEvent* /*event*/) {
  sizeList();
}

void ScenePanel::sizeList() {
  const int row = std::max(1, list_->sizeHintForRow(0));
  list_->setFixedHeight(row * std::min(list_->count(), std::max(kFewestRowsInSight, height() / 4 / row)));
  list_->scrollToItem(list_->currentItem());
}

void ScenePanel::selectFirstSource() {
  const auto source = std::ranges::find(items_, "source", &Item::section);
  list_->setCurrentRow(source == items_.end() ? 0 : static_cast<int>(source - items_.begin()));
}

void ScenePanel::showSelection() {
  std::vector<Parameter> parameters;
  QString heading;
  if (const int row = list_->currentRow(); row >= 0) {
    const Item& item = items_.at(static_cast<std::size_t>(row));
    heading = toQt(item.name.empty() ? item.section : item.section + " · " + item.name);
    std::ranges::copy_if(session_->scene()->parameters, std::back_inserter(parameters),
                         [&](const Parameter& parameter) {
                           return belongsToAnItem(parameter) && item == Item{parameter.section, parameter.item};
                         });
  }
  heading_->setText(heading);
  form_->setParameters(std::move(parameters));
}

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
      "scene.<br><i>A change starts the run again.</i>");
  detail_->setMinimumWidth(fontMetrics().horizontalAdvance("× 8.88") + 34);
  tameControl(detail_);
  for (const double factor : kDetails) {
    detail_->addItem(factor == 0.5 ? QString{"× ½"} : "× " + QString::number(factor));
  }
  resolution_->setObjectName("resolution");
  resolution_->setWordWrap(true);
  auto* detailRow = new QHBoxLayout;
  detailRow->addWidget(resolution_, 1);
  detailRow->addWidget(detail_);

  QVBoxLayout* column = addScrollingColumn(makePanelLayout(*this));
  column->addWidget(makeHeading("Display"));
  column->addWidget(form_);
  column->addSpacing(4);
  column->addWidget(makeRule(Qt::Horizontal));
  column->addWidget(makeHeading("Detail"));
  column->addLayout(detailRow);
  column->addStretch();

  connect(form_, &ParameterForm::proposed, this, [this](const Edit& edit) {
    session_->edit(withMatchingRange(edit, *session_->scene(), viewport_->range().top()));
  });
  connect(form_, &ParameterForm::unreadable, &session, &Session::complain);
  connect(detail_, &QComboBox::activated, this,
          [this](int index) { session_->setDetail(kDetails.at(static_cast<std::size_t>(index))); });
  connect(&session, &Session::changed, this, &DisplayPanel::refresh);
  connect(&session, &Session::opened, this, [this] { swatchesFor_.reset(); });
  connect(&viewport, &Viewport::frameChanged, this, &DisplayPanel::refreshSwatches);
}

void DisplayPanel::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) {
    refreshSwatches();
  }
  QWidget::changeEvent(event);
}

void DisplayPanel::refresh() {
  std::vector<Parameter> parameters;
  std::ranges::copy_if(session_->scene()->parameters, std::back_inserter(parameters),
                       [](const Parameter& parameter) { return parameter.section == "view" && isOffered(parameter); });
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
  const double factor = session_->detail();
  const auto* listed = std::ranges::find_if(kDetails, [&](double step) { return std::abs(factor / step - 1) < 1e-9; });
  detail_->setPlaceholderText("× " + QString::number(factor, 'g', 3));
  detail_->setCurrentIndex(listed == kDetails.end() ? -1 : static_cast<int>(listed - kDetails.begin()));
  detail_->update();
  resolution_->setText(toQt(session_->scene()->detail.resolution));
}

void DisplayPanel::refreshSwatches() {
  const Frame* frame = viewport_->frame();
  const bool showsSign = frame == nullptr || !frame->field ||
                         (frame->field->isSigned && frame->view.range != ViewSettings::RangeMode::Decibels);
  const std::pair wanted{showsSign, currentTheme()};
  const auto* control = wanted == swatchesFor_ ? nullptr : form_->findChild<QWidget*>("view.colormap");
  if (control == nullptr) {
    return;
  }
  swatchesFor_ = wanted;
  auto* choice = control->findChild<QComboBox*>();
  choice->setIconSize(kSwatchSize);
  for (int i = 0; i < choice->count(); ++i) {
    choice->setItemIcon(i, swatchOf(choice->itemText(i).toStdString(), wanted.first, wanted.second));
  }
}

}  // namespace fluxarium::gui
