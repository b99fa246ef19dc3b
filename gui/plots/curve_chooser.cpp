#include "gui/plots/curve_chooser.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QWidgetAction>

#include <algorithm>

#include "gui/controls/number_control.h"
#include "gui/plots/series_history.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr std::size_t kMostAtFirst = 4;

QPushButton* makeButton(const QString& name, const QString& text, const QString& toolTip) {
  auto* button = new QPushButton{text};
  button->setObjectName(name);
  button->setToolTip(toolTip);
  tameControl(button);
  button->setFocusPolicy(Qt::TabFocus);
  return button;
}

}  // namespace

CurveChooser::CurveChooser(const std::vector<Column>& columns, const SeriesHistory& history)
    : columns_{&columns}, history_{&history}, group_{new QComboBox}, quantities_{new QMenu{this}} {
  group_->setObjectName("curveGroup");
  group_->setAccessibleName("Whose curves are plotted");
  group_->setToolTip("Whose curves are plotted. Typing a name goes to it.");
  group_->setMaxVisibleItems(20);
  tameControl(group_);
  quantities_->setObjectName("quantityMenu");
  QPushButton* quantities = makeButton("quantities", "Quantities", "Choose what is plotted");
  quantities->setMenu(quantities_);
  QPushButton* save = makeButton("exportCurvesButton", "Export…", "Write all the curves so far to a CSV file");

  auto* column = new QVBoxLayout{this};
  column->setContentsMargins(12, 10, 0, 6);
  column->setSpacing(6);
  column->addWidget(makeHeading("Curves"));
  column->addWidget(group_);
  column->addWidget(quantities);
  column->addWidget(save);
  column->addStretch();
  setFixedWidth(fontMetrics().horizontalAdvance("0") * 17);

  connect(group_, &QComboBox::textActivated, this, &CurveChooser::showGroup);
  connect(quantities_, &QMenu::aboutToShow, this, &CurveChooser::fillMenu);
  connect(save, &QPushButton::clicked, this, &CurveChooser::exportAsked);
}

void CurveChooser::refresh() {
  QStringList groups;
  for (const Column& column : *columns_) {
    if (!column.group.empty()) {
      groups << toQt(column.group);
    }
  }
  groups.removeDuplicates();
  const QString before = group_->currentText();
  group_->clear();
  group_->addItems(groups);
  group_->setCurrentText(groups.contains(wanted_) ? wanted_ : before);
  quantities_->close();
  setVisible(hasGroups());
}

void CurveChooser::forgetChoices() {
  choices_ = {};
  wanted_.clear();
  group_->clear();
}

void CurveChooser::showGroup(const QString& name) {
  wanted_ = name;
  group_->setCurrentText(name);
  emit changed();
}

bool CurveChooser::hasGroups() const {
  return group_->count() > 0;
}

std::size_t CurveChooser::choicesIndex() const {
  return group_->currentIndex() > 0 ? 1 : 0;
}

std::vector<std::size_t> CurveChooser::columnsOfGroup() const {
  const std::string group = group_->currentText().toStdString();
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < columns_->size(); ++index) {
    if ((*columns_)[index].group == group) {
      indices.push_back(index);
    }
  }
  return indices;
}

std::vector<std::size_t> CurveChooser::usualAmong(std::vector<std::size_t> columns) const {
  const auto keepIfAny = [&](const auto& isWanted) {
    const bool any = std::ranges::any_of(columns, isWanted);
    std::erase_if(columns, [&](std::size_t index) { return any && !isWanted(index); });
    return any;
  };
  if (!keepIfAny([this](std::size_t index) { return (*columns_)[index].plotted; })) {
    keepIfAny([this](std::size_t index) { return history_->hasLeftZero(index); });
    columns.resize(std::min(columns.size(), kMostAtFirst));
  }
  return columns;
}

std::vector<std::size_t> CurveChooser::chosen() const {
  std::vector<std::size_t> columns = columnsOfGroup();
  const std::vector<std::size_t> usual = usualAmong(columns);
  const Choices& choices = choices_.at(choicesIndex());
  std::erase_if(columns, [&](std::size_t index) {
    const auto choice = choices.find((*columns_)[index].quantity);
    return choice != choices.end() ? !choice->second : std::ranges::count(usual, index) == 0;
  });
  return columns;
}

void CurveChooser::fillMenu() {
  quantities_->clear();
  const std::vector<std::size_t> shown = chosen();
  for (const std::size_t index : columnsOfGroup()) {
    const Column& column = (*columns_)[index];
    // A check box, since an action would close the menu at each choice.
    auto* box = new QCheckBox{toQt(column.quantity + " (" + column.name + ")").replace('&', "&&")};
    box->setObjectName(toQt(column.name));
    box->setChecked(std::ranges::count(shown, index) > 0);
    connect(box, &QCheckBox::clicked, this, [this, quantity = column.quantity](bool checked) {
      choices_.at(choicesIndex())[quantity] = checked;
      emit changed();
    });
    auto* row = new QWidget;
    row->setFocusProxy(box);
    auto* layout = new QHBoxLayout{row};
    layout->setContentsMargins(8, 3, 12, 3);
    layout->addWidget(box);
    auto* action = new QWidgetAction{quantities_};
    action->setDefaultWidget(row);
    quantities_->addAction(action);
  }
}

}  // namespace fluxarium::gui
