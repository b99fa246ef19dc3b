#include "gui/pictures/viewpoint_dialog.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTableWidget>

#include "compute/scene/input_error.h"
#include "compute/scene/units.h"
#include "gui/controls/number_spec.h"
#include "gui/main_window.h"
#include "gui/pictures/captures.h"
#include "gui/pictures/viewpoints.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr const char* kName = "viewpointDialog";
constexpr int kNameColumn = 0;
constexpr int kTimeColumn = 1;
constexpr int kKeyColumn = 2;

/// Marks the current row as lists do. A table's own selection has a solid ground, on which the text is lost.
class CurrentRow : public QStyledItemDelegate {
public:
  explicit CurrentRow(QTableWidget* table) : QStyledItemDelegate{table}, table_{table} {}

protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    option->state.setFlag(QStyle::State_Selected, index.row() == table_->currentRow());
  }

private:
  const QTableWidget* table_;
};

class ViewpointDialog : public QDialog {
public:
  ViewpointDialog(MainWindow& window, Viewpoints& viewpoints)
      : QDialog{&window}, window_{&window}, viewpoints_{&viewpoints} {
    setObjectName(kName);
    setWindowTitle("Viewpoints");
    setAttribute(Qt::WA_DeleteOnClose);
    setUpTable();
    addButtons();
    opening_->setObjectName("openOn");
    opening_->setToolTip("Also where `fluxarium run` draws from.\npicture.viewpoint");
    QLabel* hint = makeQuietLabel(
        "Double-click a name or a time to change it. A recording can glide through the viewpoints that have a time: "
        "choose Key frames under Record As.");
    hint->setWordWrap(true);
    auto* grid = new QGridLayout{this};
    grid->setContentsMargins(16, 16, 16, 16);
    grid->setSpacing(12);
    grid->addWidget(table_, 0, 0);
    grid->addLayout(buttons_, 0, 1);
    grid->addWidget(opening_, 1, 0, 1, 2);
    grid->addWidget(hint, 2, 0, 1, 2);
    resize(500, 340);
    // In a corner, as the view is worked on beside it.
    move(window.mapToGlobal(QPoint{8, std::max(0, window.height() - height() - 64)}));

    connect(opening_, &QCheckBox::clicked, this,
            [this](bool wanted) { viewpoints_->openOn(wanted ? shown_.at(table_->currentRow()).name : ""); });
    connect(&window.session(), &Session::changed, this, &ViewpointDialog::refresh);
    refresh();
  }

private:
  void setUpTable() {
    table_->setObjectName("viewpointTable");
    table_->setAccessibleName("Viewpoints");
    table_->setHorizontalHeaderLabels({"Name", "Key frame at", "Shortcut"});
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->horizontalHeader()->setSectionResizeMode(kNameColumn, QHeaderView::Stretch);
    table_->horizontalHeader()->setSectionResizeMode(kKeyColumn, QHeaderView::ResizeToContents);
    table_->setColumnWidth(kTimeColumn, 120);
    table_->verticalHeader()->hide();
    table_->setShowGrid(false);
    table_->setTabKeyNavigation(false);
    table_->setSelectionMode(QTableWidget::NoSelection);
    table_->setItemDelegate(new CurrentRow{table_});
    connect(table_, &QTableWidget::currentCellChanged, this, &ViewpointDialog::showChosen);
    connect(table_, &QTableWidget::itemChanged, this, &ViewpointDialog::takeTyped);
  }

  QPushButton* addButton(const QString& name, const QString& text, const QString& help) {
    auto* button = new QPushButton{text};
    button->setObjectName(name);
    button->setToolTip(help);
    button->setAutoDefault(false);
    buttons_->addWidget(button);
    return button;
  }

  void addButtons() {
    connect(addButton("addViewpoint", "&Add the View", "Saves the present view."), &QPushButton::clicked, this, [this] {
      viewpoints_->saveView();
      table_->setCurrentCell(table_->rowCount() - 1, kNameColumn);
    });
    const auto add = [this](QPushButton* button, const std::function<void(const Viewpoint&)>& effect) {
      forChosen_.push_back(button);
      // A copy, as an edit replaces the list.
      connect(button, &QPushButton::clicked, this, [=, this] { effect(Viewpoint{shown_.at(table_->currentRow())}); });
    };
    add(addButton("goToViewpoint", "&Go To", "Takes the view there."),
        [this](const Viewpoint& chosen) { viewpoints_->goTo(chosen); });
    add(addButton("replaceViewpoint", "&Replace", "Moves the viewpoint to the present view."),
        [this](const Viewpoint& chosen) { viewpoints_->replace(chosen); });
    add(addButton("keyViewpoint", "&Key at This Time", "Makes it a key frame, at the simulated time on show."),
        [this](const Viewpoint& chosen) { viewpoints_->setTime(chosen, timeOnShow()); });
    add(addButton("deleteViewpoint", "&Delete", "Removes it from the scene."),
        [this](const Viewpoint& chosen) { viewpoints_->remove(chosen); });
    buttons_->addStretch();
    connect(addButton("close", "Close", {}), &QPushButton::clicked, this, &QDialog::close);
  }

  double timeOnShow() const {
    const Frame* frame = window_->viewport().frame();
    return frame != nullptr ? frame->time : 0;
  }

  void setCell(int row, int column, const QString& text) {
    if (table_->item(row, column) == nullptr) {
      auto* item = new QTableWidgetItem;
      item->setFlags(item->flags().setFlag(Qt::ItemIsEditable, column != kKeyColumn));
      table_->setItem(row, column, item);
    }
    table_->item(row, column)->setText(text);
  }

  void refresh() {
    shown_ = window_->session().scene()->picture->viewpoints;
    const auto count = static_cast<int>(shown_.size());
    filling_ = true;
    table_->setRowCount(count);
    for (int row = 0; row < count; ++row) {
      const std::optional<double> time = shown_[row].time;
      setCell(row, kNameColumn, toQt(shown_[row].name));
      setCell(row, kTimeColumn, time ? toQt(formatQuantityIn(*time, "s", window_->captures().timeUnit(), 6)) : "");
      setCell(row, kKeyColumn, row < 9 ? QStringLiteral("Alt+%1").arg(row + 1) : "");
    }
    filling_ = false;
    if (table_->currentRow() < 0 && count > 0) {
      table_->setCurrentCell(0, kNameColumn);
    }
    showChosen();
  }

  void showChosen() {
    table_->viewport()->update();
    const int row = table_->currentRow();
    const bool any = row >= 0 && std::cmp_less(row, shown_.size());
    for (QWidget* control : forChosen_) {
      control->setEnabled(any);
    }
    opening_->setChecked(any && shown_[row].name == window_->session().scene()->picture->viewpoint);
  }

  void takeTyped(const QTableWidgetItem* item) {
    if (filling_) {
      return;
    }
    const Viewpoint viewpoint = shown_.at(item->row());
    const std::string text = item->text().trimmed().toStdString();
    if (item->column() == kNameColumn) {
      viewpoints_->rename(viewpoint, text);
      return;
    }
    try {
      // A bare number is in the unit of a time that a second of playback reaches, or of the time that it replaces.
      const double usual = std::max(viewpoint.time.value_or(0), window_->session().scene()->speed);
      const NumberSpec spec{.unit = "s", .travel = {0, usual * 1e3}, .shownUnit = window_->captures().timeUnit()};
      viewpoints_->setTime(viewpoint, text.empty() ? std::nullopt : std::optional{spec.read(text, usual)});
    } catch (const InputError& error) {
      window_->session().complain("The time of a key frame: " + toQt(error.what()));
      refresh();
    }
  }

  MainWindow* window_;
  Viewpoints* viewpoints_;
  QTableWidget* table_ = new QTableWidget{0, 3};
  QVBoxLayout* buttons_ = new QVBoxLayout;
  QCheckBox* opening_ = new QCheckBox{"&Open the scene on this viewpoint"};
  std::vector<QWidget*> forChosen_{opening_};
  std::vector<Viewpoint> shown_;
  bool filling_ = false;
};

}  // namespace

void openViewpointDialog(MainWindow& window, Viewpoints& viewpoints) {
  auto* dialog = window.findChild<QDialog*>(kName);
  if (dialog == nullptr) {
    dialog = new ViewpointDialog{window, viewpoints};
  }
  dialog->show();
  dialog->raise();
  dialog->activateWindow();
}

}  // namespace fluxarium::gui
