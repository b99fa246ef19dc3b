#include "gui/editing/item_list.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

#include <algorithm>
#include <map>

#include "compute/run/solver.h"
#include "gui/controls/parameter_form.h"
#include "gui/panel_layout.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr int kFewestRowsInSight = 3;
constexpr std::size_t kMostUnsearched = 16;
constexpr int kIconNameRole = Qt::UserRole;

struct Row {
  SceneItem item;
  QString icon;  ///< Named after its material or its kind, or else after its section.
  bool comesAndGoes = false;
  bool isOverridden = false;
};

bool comesAndGoes(const Parameter& parameter) {
  return parameter.isImplied || parameter.isRemovable;
}

/// Items that come and go are last, since they would push the rest out of sight.
std::vector<Row> rowsOf(const Scene& scene) {
  std::vector<Row> rows;
  if (std::ranges::any_of(scene.parameters, [&](const Parameter& each) { return isGathered(each, scene); })) {
    rows.push_back({.icon = nameOfSection({}, scene)});
  }
  std::map<SceneItem, std::size_t> places;
  for (const Parameter& parameter : scene.parameters) {
    if (!belongsToAnItem(parameter) && parameter.item.empty()) {
      continue;
    }
    const auto [place, isNew] = places.try_emplace({parameter.section, parameter.item}, rows.size());
    if (isNew) {
      rows.push_back({place->first, nameOfSection(parameter.section, scene), comesAndGoes(parameter)});
    }
    Row& row = rows[place->second];
    row.isOverridden = row.isOverridden || (parameter.isOverridden && parameter.isImplied);
    const Declaration& key = *parameter.declaration;
    if (key.kind == Kind::Choice && (key.key == "material" || (key.key == "kind" && row.comesAndGoes)) &&
        hasIcon(toQt(parameter.value.text()))) {
      row.icon = toQt(parameter.value.text());
    }
  }
  std::ranges::stable_partition(rows, [](const Row& row) { return !row.comesAndGoes; });
  return rows;
}

/// What a person is most likely to steer.
int firstRowOf(const std::vector<Row>& rows) {
  auto first = std::ranges::find(rows, true, &Row::comesAndGoes);
  if (first == rows.end() && !rows.empty() && rows.front().item != SceneItem{}) {
    first = std::ranges::find_if(rows, [](const Row& row) { return row.item.section == "source"; });
  }
  return first == rows.end() ? 0 : static_cast<int>(first - rows.begin());
}

void decorate(QListWidgetItem& shown, const Row& row, const Scene& scene) {
  if (shown.data(kIconNameRole) != row.icon) {
    shown.setData(kIconNameRole, row.icon);
    shown.setIcon(icon(hasIcon(row.icon) ? row.icon : "settings", QPalette::PlaceholderText));
  }
  QString section = nameOfSection(row.item.section, scene);
  section = section.left(1).toUpper() + section.mid(1);
  shown.setText(row.item.name.empty() ? section : toQt(row.item.name));
  shown.setToolTip(row.isOverridden ? section + ", overridden" : section);
  QFont font = shown.listWidget()->font();
  font.setBold(row.isOverridden);
  shown.setFont(font);
}

}  // namespace

bool belongsToAnItem(const Parameter& parameter) {
  return isOffered(parameter) && !parameter.section.empty() && parameter.section != "view" &&
         parameter.key != "run.speed";
}

bool isFeatured(const Parameter& parameter, const Scene& scene) {
  const Declaration& declaration = *parameter.declaration;
  return belongsToAnItem(parameter) && declaration.takesEffect == TakesEffect::NextStep &&
         toQt(scene.solver->featured).split('|').contains(toQt(declaration.key));
}

bool isGathered(const Parameter& parameter, const Scene& scene) {
  return !comesAndGoes(parameter) && isFeatured(parameter, scene);
}

QString nameOfSection(const std::string& section, const Scene& scene) {
  if (section.empty()) {
    return "controls";
  }
  return section == scene.solver->name ? "numerics" : toQt(section);
}

ItemList::ItemList() : search_{new QLineEdit}, list_{new QListWidget} {
  search_->setObjectName("search");
  search_->setAccessibleName("Find an item");
  search_->setPlaceholderText("Find by name");
  search_->setTextMargins(3, 0, 3, 0);
  search_->hide();
  list_->setObjectName("items");
  list_->setAccessibleName("Items of the scene");
  list_->setIconSize({16, 16});
  list_->setUniformItemSizes(true);
  list_->setFrameShape(QFrame::NoFrame);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->viewport()->setAutoFillBackground(false);
  list_->viewport()->setAttribute(Qt::WA_Hover);
  auto* top = new QHBoxLayout;
  top->setContentsMargins(kPanelMargin / 2, 0, kPanelMargin / 2, 0);
  top->setSpacing(kPanelMargin);
  top->addWidget(makeHeading("Scene"));
  top->addWidget(search_, 1);
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins(kPanelMargin / 2, kPanelMargin, kPanelMargin / 2, kPanelMargin / 2);
  column->setSpacing(6);
  column->addLayout(top);
  column->addWidget(list_);

  connect(list_, &QListWidget::currentRowChanged, this, &ItemList::selectionChanged);
  connect(search_, &QLineEdit::textChanged, this, &ItemList::narrow);
  connect(search_, &QLineEdit::returnPressed, list_, qOverload<>(&QWidget::setFocus));
}

void ItemList::showScene(const Scene& scene, bool isNew) {
  const std::vector<Row> rows = rowsOf(scene);
  const bool refills = !std::ranges::equal(rows, items_, {}, &Row::item);
  if (refills) {
    const QSignalBlocker blocker{list_};
    const auto kept = isNew ? rows.end() : std::ranges::find(rows, selected(), &Row::item);
    items_.clear();
    list_->clear();
    search_->clear();
    for (const Row& row : rows) {
      items_.push_back(row.item);
      list_->addItem(QString{});
    }
    list_->setCurrentRow(kept != rows.end() ? static_cast<int>(kept - rows.begin()) : firstRowOf(rows));
    search_->setVisible(rows.size() > kMostUnsearched);
  }
  for (int index = 0; const Row& row : rows) {
    decorate(*list_->item(index++), row, scene);
  }
  if (refills) {
    resizeList();
  }
}

std::optional<SceneItem> ItemList::selected() const {
  const int row = list_->currentRow();
  return row < 0 ? std::nullopt : std::optional{items_.at(static_cast<std::size_t>(row))};
}

void ItemList::select(const SceneItem& item) {
  if (const auto found = std::ranges::find(items_, item); found != items_.end()) {
    search_->clear();
    list_->setCurrentRow(static_cast<int>(found - items_.begin()));
  }
}

void ItemList::narrow() {
  QListWidgetItem* first = nullptr;
  for (int index = 0; index < list_->count(); ++index) {
    QListWidgetItem* row = list_->item(index);
    row->setHidden(!row->text().contains(search_->text().trimmed(), Qt::CaseInsensitive));
    first = first == nullptr && !row->isHidden() ? row : first;
  }
  if (first != nullptr && !search_->text().isEmpty()) {
    list_->setCurrentItem(first);
  }
  list_->scrollToItem(list_->currentItem());
}

void ItemList::setRoom(int pixels) {
  room_ = pixels;
  resizeList();
}

void ItemList::resizeList() {
  const int row = std::max(1, list_->sizeHintForRow(0));
  list_->setFixedHeight(row * std::min(list_->count(), std::max(kFewestRowsInSight, room_ / row)));
  list_->scrollToItem(list_->currentItem());
}

}  // namespace fluxarium::gui
