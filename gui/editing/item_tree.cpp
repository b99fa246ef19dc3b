#include "gui/editing/item_tree.h"

#include <QBoxLayout>
#include <QFocusEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QToolButton>
#include <QTreeWidget>

#include <algorithm>
#include <utility>

#include "gui/editing/editor.h"
#include "gui/panel_layout.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr int kFewestRowsInSight = 3;
constexpr std::size_t kMostUnsearched = 16;
constexpr int kIndent = 14;
constexpr int kIconNameRole = Qt::UserRole;
constexpr int kPathRole = Qt::UserRole + 1;  ///< A heading has none.
constexpr int kSectionRole = Qt::UserRole + 2;

struct Row {
  SceneItem item;
  QString icon;  ///< Named after its material or its kind, or else after its section.
  bool comesAndGoes = false;
  bool isOverridden = false;
};

/// Single tables are first, since there may be hundreds of items, and each section's items are together.
std::vector<Row> rowsOf(const Scene& scene) {
  std::vector<Row> rows;
  if (std::ranges::any_of(scene.parameters, [&](const Parameter& each) { return isGathered(each, scene); })) {
    rows.push_back({.icon = nameOfSection({}, scene)});
  }
  std::map<SceneItem, std::size_t> places;
  std::map<std::string, std::size_t> ranks;
  for (const Parameter& parameter : scene.parameters) {
    if (!isListed(parameter)) {
      continue;
    }
    const auto [place, isNew] = places.try_emplace({parameter.section, parameter.item}, rows.size());
    if (isNew) {
      rows.push_back({place->first, nameOfSection(parameter.section, scene), comesAndGoes(parameter)});
      ranks.try_emplace(parameter.section, rows.size());
    }
    Row& row = rows[place->second];
    row.isOverridden = row.isOverridden || (parameter.isOverridden && parameter.isImplied);
    const Declaration& key = *parameter.declaration;
    if (key.kind == Kind::Choice && (key.key == "material" || (key.key == "kind" && row.comesAndGoes)) &&
        hasIcon(toQt(parameter.value.text()))) {
      row.icon = toQt(parameter.value.text());
    }
  }
  std::ranges::stable_sort(rows, {},
                           [&](const Row& row) { return row.item.name.empty() ? 0 : ranks[row.item.section]; });
  return rows;
}

/// What a person is most likely to steer.
const Row& firstRowOf(const std::vector<Row>& rows, const Editor& editor) {
  auto first = rows.end();
  if (rows.front().item != SceneItem{}) {
    first = std::ranges::find_if(rows, [](const Row& row) { return row.item.section == "source"; });
  }
  if (first == rows.end()) {
    first = std::ranges::find_if(rows, [&](const Row& row) {
      return row.comesAndGoes && (!editor.isLoose(row.item) || editor.pieceOf(row.item) != nullptr);
    });
  }
  return first == rows.end() ? rows.front() : *first;
}

QString capitalised(const QString& text) {
  return text.left(1).toUpper() + text.mid(1);
}

void decorate(QTreeWidgetItem& shown, const Row& row, const Scene& scene, const Piece* piece) {
  const QString iconName = piece != nullptr && hasIcon(toQt(piece->icon)) ? toQt(piece->icon) : row.icon;
  if (shown.data(0, kIconNameRole) != iconName) {
    shown.setData(0, kIconNameRole, iconName);
    shown.setIcon(0, icon(hasIcon(iconName) ? iconName : "settings", QPalette::PlaceholderText));
  }
  const QString kind = piece != nullptr ? toQt(piece->kind) : capitalised(nameOfSection(row.item.section, scene));
  shown.setText(0, row.item.name.empty() ? kind : toQt(row.item.name));
  shown.setToolTip(0, row.isOverridden ? kind + ", overridden" : kind);
  QFont font = shown.treeWidget()->font();
  font.setBold(row.isOverridden);
  shown.setFont(0, font);
}

/// Empty for a heading.
std::optional<SceneItem> itemOf(const QVariant& path) {
  return path.isValid() ? std::optional{SceneItem::at(path.toString().toStdString())} : std::nullopt;
}

/// Makes rows compact, indents those under a heading, and reports a new name in place of storing it.
class RowDelegate : public QStyledItemDelegate {
public:
  explicit RowDelegate(Editor& editor, QObject* parent) : QStyledItemDelegate{parent}, editor_{&editor} {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
    return {1, std::max(option.fontMetrics.height(), option.decorationSize.height()) + 6};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyleOptionViewItem shown = option;
    shown.rect.adjust(index.parent().isValid() ? kIndent : 0, 0, 0, 0);
    if (!index.data(kPathRole).isValid()) {
      shown.palette.setColor(QPalette::Text, shown.palette.placeholderText().color());
    }
    QStyledItemDelegate::paint(painter, shown, index);
  }

  void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                            const QModelIndex& /*index*/) const override {
    editor->setGeometry(option.rect.adjusted(kIndent + option.decorationSize.width() + 9, 0, 0, 0));
  }

  void setModelData(QWidget* editor, QAbstractItemModel* /*model*/, const QModelIndex& index) const override {
    const SceneItem item = *itemOf(index.data(kPathRole));
    const QString name = qobject_cast<QLineEdit*>(editor)->text().trimmed();
    if (name != toQt(item.name)) {
      // Later, as the rows will be made anew.
      QTimer::singleShot(0, editor_, [editor = editor_, item, name] { editor->rename(item, name); });
    }
  }

private:
  Editor* editor_;
};

}  // namespace

ItemTree::ItemTree(Editor& editor)
    : editor_{&editor}, search_{new QLineEdit}, add_{new QToolButton}, tree_{new QTreeWidget} {
  search_->setObjectName("search");
  search_->setAccessibleName("Find an item");
  search_->setPlaceholderText("Find by name");
  search_->setToolTip("Shows only the items whose names hold this text");
  search_->setTextMargins(3, 0, 3, 0);
  search_->hide();
  add_->setObjectName("addItem");
  add_->setAutoRaise(true);
  add_->setFocusPolicy(Qt::TabFocus);
  tree_->setObjectName("items");
  tree_->setAccessibleName("Items of the scene");
  tree_->setToolTip("Select an item to change it");
  tree_->setHeaderHidden(true);
  tree_->setIndentation(0);  // The delegate indents, and a heading's icon is its arrow.
  tree_->setIconSize({16, 16});
  tree_->setUniformRowHeights(true);
  tree_->setExpandsOnDoubleClick(false);
  tree_->setEditTriggers(QAbstractItemView::DoubleClicked);
  tree_->setItemDelegate(new RowDelegate{editor, tree_});
  tree_->setContextMenuPolicy(Qt::CustomContextMenu);
  tree_->setFrameShape(QFrame::NoFrame);
  tree_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  tree_->setMinimumHeight(2 * fontMetrics().height());
  tree_->viewport()->setAutoFillBackground(false);
  tree_->viewport()->setAttribute(Qt::WA_Hover);
  tree_->installEventFilter(this);
  auto* top = new QHBoxLayout;
  top->setContentsMargins(kPanelMargin / 2, 0, 0, 0);
  top->setSpacing(kPanelMargin / 2);
  top->addWidget(makeHeading("Scene"));
  top->addWidget(search_, 100);
  top->addStretch(1);
  top->addWidget(add_);
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins(kPanelMargin / 2, kPanelMargin / 2, kPanelMargin / 2, kPanelMargin / 2);
  column->setSpacing(2);
  column->addLayout(top);
  column->addWidget(tree_, 1);

  connect(tree_, &QTreeWidget::currentItemChanged, this, &ItemTree::choose);
  connect(tree_, &QTreeWidget::itemPressed, this, &ItemTree::choose);
  connect(tree_, &QTreeWidget::itemClicked, this, [](QTreeWidgetItem* row) { row->setExpanded(!row->isExpanded()); });
  connect(tree_, &QTreeWidget::itemExpanded, this, &ItemTree::fold);
  connect(tree_, &QTreeWidget::itemCollapsed, this, &ItemTree::fold);
  connect(&editor, &Editor::selectionChanged, this, &ItemTree::followSelection);
  connect(search_, &QLineEdit::textChanged, this, &ItemTree::narrow);
  connect(search_, &QLineEdit::returnPressed, tree_, qOverload<>(&QWidget::setFocus));
}

void ItemTree::setCommands(QAction* add, QMenu* menu) {
  add_->setDefaultAction(add);
  add_->setPopupMode(QToolButton::InstantPopup);
  connect(tree_, &QWidget::customContextMenuRequested, menu,
          [this, menu](QPoint at) { menu->popup(tree_->viewport()->mapToGlobal(at)); });
}

void ItemTree::showScene(bool isNew) {
  const Scene& scene = *editor_->session().scene();
  const std::vector<Row> rows = rowsOf(scene);
  const bool refills = !std::ranges::equal(rows, items_, {}, &Row::item);
  if (refills) {
    if (isNew) {
      folded_.clear();
    }
    if (isNew || std::ranges::find(rows, current_, &Row::item) == rows.end()) {
      current_ = rows.empty() ? std::nullopt : std::optional{firstRowOf(rows, *editor_).item};
    }
    std::vector<SceneItem> items(rows.size());
    std::ranges::transform(rows, items.begin(), &Row::item);
    refill(items);
  }
  for (const Row& row : rows) {
    decorate(*rows_.at(row.item), row, scene, editor_->pieceOf(row.item));
  }
  if (refills) {
    emit rowsChanged();
    highlight();
  }
}

void ItemTree::refill(const std::vector<SceneItem>& items) {
  const QScopedValueRollback choosing{isChoosing_, true};
  items_ = items;
  rows_.clear();
  tree_->clear();
  search_->clear();
  search_->setVisible(items.size() > kMostUnsearched);
  QTreeWidgetItem* heading = nullptr;
  for (const SceneItem& item : items) {
    const QString section = toQt(item.section);
    if (!item.name.empty() && (heading == nullptr || heading->data(0, kSectionRole) != section)) {
      heading = new QTreeWidgetItem{tree_, {capitalised(section) + "s"}};
      heading->setData(0, kSectionRole, section);
      heading->setExpanded(!folded_.contains(section));
      fold(heading);
    }
    auto* row = new QTreeWidgetItem{item.name.empty() ? tree_->invisibleRootItem() : heading};
    row->setData(0, kPathRole, toQt(item.path()));
    row->setFlags(row->flags().setFlag(Qt::ItemIsEditable, editor_->isLoose(item)));
    rows_[item] = row;
  }
}

void ItemTree::fold(QTreeWidgetItem* heading) {
  const QString section = heading->data(0, kSectionRole).toString();
  if (section.isEmpty()) {
    return;
  }
  heading->setIcon(0, icon(heading->isExpanded() ? "chevron" : "chevron_right", QPalette::PlaceholderText));
  if (heading->isExpanded()) {
    folded_.erase(section);
  } else {
    folded_.insert(section);
  }
}

void ItemTree::choose(QTreeWidgetItem* row) {
  if (row != nullptr && !isChoosing_) {
    const QScopedValueRollback choosing{isChoosing_, true};
    editor_->select(itemOf(row->data(0, kPathRole)));
  }
}

void ItemTree::followSelection() {
  const std::optional<SceneItem>& selected = editor_->selected();
  const bool turns = selected && selected != current_ && rows_.contains(*selected);
  if (turns) {
    current_ = selected;
  }
  if (!isChoosing_) {
    if (turns && rows_.at(*current_)->isHidden()) {
      search_->clear();
    }
    highlight();
  }
  if (turns) {
    emit currentChanged();
  }
}

void ItemTree::highlight() {
  if (!current_) {
    return;
  }
  const QScopedValueRollback choosing{isChoosing_, true};
  QTreeWidgetItem* row = rows_.at(*current_);
  // A single table is nothing in the view that could be let go of.
  const bool isSelected = editor_->selected() == current_ || current_->name.empty();
  tree_->setCurrentItem(row, 0, isSelected ? QItemSelectionModel::ClearAndSelect : QItemSelectionModel::Clear);
  tree_->scrollToItem(row);
}

void ItemTree::narrow() {
  const QString part = search_->text().trimmed();
  QTreeWidgetItem* first = nullptr;
  std::set<const QTreeWidgetItem*> wanted;
  for (const SceneItem& item : rows_.empty() ? std::vector<SceneItem>{} : items_) {
    QTreeWidgetItem* row = rows_.at(item);
    row->setHidden(!row->text(0).contains(part, Qt::CaseInsensitive));
    if (!row->isHidden()) {
      first = first == nullptr ? row : first;
      wanted.insert(row->parent());
    }
    if (QTreeWidgetItem* heading = row->parent()) {
      heading->setHidden(!wanted.contains(heading));
      heading->setExpanded(heading->isExpanded() || (!part.isEmpty() && !row->isHidden()));
    }
  }
  if (first != nullptr && !part.isEmpty()) {
    editor_->select(itemOf(first->data(0, kPathRole)));
  }
  if (!rows_.empty()) {
    highlight();
  }
}

void ItemTree::beginRenaming() {
  if (current_) {
    tree_->setFocus();
    tree_->scrollToItem(rows_.at(*current_));
    tree_->editItem(rows_.at(*current_));
  }
}

int ItemTree::heightWithin(int room) const {
  const int row = std::max(1, tree_->sizeHintForRow(0));
  const int frame = layout()->sizeHint().height() - tree_->sizeHint().height();
  int count = 0;
  for (int index = 0; index < tree_->topLevelItemCount(); ++index) {
    count += 1 + tree_->topLevelItem(index)->childCount();
  }
  return frame + row * std::min(count, std::max(kFewestRowsInSight, (room - frame) / row));
}

bool ItemTree::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::FocusIn) {
    const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
    if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason) {
      editor_->select(current_);  // Or nothing would show where the focus is.
    }
  }
  return false;
}

}  // namespace fluxarium::gui
