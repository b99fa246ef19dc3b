#include "gui/plots/curve_chooser.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QToolButton>
#include <QWidgetAction>

#include <algorithm>

#include "gui/controls/number_control.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr std::size_t kMostAtFirst = 4;

}  // namespace

CurveChooser::CurveChooser(const std::vector<Column>& columns, std::function<bool(std::size_t)> hasLeftZero)
    : columns_{&columns}, hasLeftZero_{std::move(hasLeftZero)}, group_{new QComboBox}, quantities_{new QMenu{this}} {
  group_->setObjectName("curveGroup");
  group_->setAccessibleName("Whose curves are plotted");
  group_->setToolTip("Whose curves are plotted. Typing a name goes to it.");
  group_->setMaxVisibleItems(20);
  tameControl(group_);
  quantities_->setObjectName("quantityMenu");
  group_->setFixedWidth(fontMetrics().horizontalAdvance("0") * 11);
  QToolButton* quantities = makeTextButton("quantities");
  quantities->setText("Quantities");
  quantities->setToolButtonStyle(Qt::ToolButtonTextOnly);
  quantities->setToolTip("Choose what is plotted");
  quantities->setMenu(quantities_);
  quantities->setPopupMode(QToolButton::InstantPopup);

  auto* row = new QHBoxLayout{this};
  row->setContentsMargins(6, 0, 0, 0);
  row->setSpacing(2);
  row->addWidget(group_);
  row->addWidget(quantities);
  hide();

  connect(group_, &QComboBox::textActivated, this, &CurveChooser::showGroup);
  connect(quantities_, &QMenu::aboutToShow, this, &CurveChooser::fillMenu);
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
  group_->view()->setMinimumWidth(group_->view()->sizeHintForColumn(0) + 24);
  quantities_->close();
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

void CurveChooser::reveal(const Column& column) {
  showGroup(toQt(column.group));
  choices_.at(choicesIndex())[column.quantity] = true;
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
    keepIfAny(hasLeftZero_);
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
