#include "gui/plots/sweep_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QShortcut>
#include <QTimer>

#include "compute/io/atomic_file.h"
#include "compute/scene/input_error.h"
#include "gui/application.h"
#include "gui/form_dialog.h"
#include "gui/form_fields.h"
#include "gui/plots/chart_row.h"
#include "gui/plots/plot_files.h"
#include "gui/plots/sweep_plot.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

QComboBox* addChoice(QBoxLayout& bar, const QString& label, const QString& name, const QString& help) {
  auto* choice = new QComboBox;
  choice->setObjectName(name);
  choice->setToolTip(help);
  choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  auto* buddy = new QLabel{label};
  buddy->setBuddy(choice);
  bar.addWidget(buddy);
  bar.addWidget(choice);
  return choice;
}

}  // namespace

SweepWindow::SweepWindow(const std::filesystem::path& file, sweep::SweepTable table, QWidget* parent)
    : QWidget{parent, Qt::Window},
      file_{.path = absolute(file)},
      table_{std::move(table)},
      charts_{new ChartRow},
      waiting_{new QLabel{"No case has results yet."}} {
  setObjectName("sweep");
  setWindowTitle(fromPath(file_.path.parent_path().filename() / file.filename()) + " – Fluxarium");
  setWindowIcon(icon("app"));
  auto* bar = new QHBoxLayout;
  bar->setSpacing(10);
  result_ = addChoice(*bar, "&Plot", "sweepResult", "The result to plot");
  key_ = addChoice(*bar, "&against", "sweepKey", "The key along the bottom; the others tell the curves apart");
  auto* save = new QPushButton{icon("export"), "&Export…"};
  save->setObjectName("sweepExport");
  save->setToolTip("Save the plot as a picture");
  bar->addStretch();
  bar->addWidget(save);
  waiting_->setAlignment(Qt::AlignCenter);
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins(14, 12, 14, 12);
  column->setSpacing(12);
  column->addLayout(bar);
  column->addWidget(charts_, 1);
  column->addWidget(waiting_, 1);
  resize(860, 540);

  offerColumns();
  for (QComboBox* choice : {result_, key_}) {
    connect(choice, &QComboBox::currentIndexChanged, this, [this] {
      charts_->setZoom({});
      plot();
    });
  }
  connect(save, &QPushButton::clicked, this, &SweepWindow::openExport);
  for (const char* keys : {"Ctrl+W", "Ctrl+Q"}) {
    new QShortcut{QKeySequence{keys}, this, [this] { close(); }};
  }
  auto* timer = new QTimer{this};
  connect(timer, &QTimer::timeout, this, &SweepWindow::follow);
  timer->start(std::chrono::seconds{1});
}

void SweepWindow::offerColumns() {
  const auto offer = [](QComboBox* choice, const std::vector<sweep::SweepColumn>& columns, bool isKey) {
    const QSignalBlocker quiet{choice};
    const QString chosen = choice->currentText();
    choice->clear();
    for (std::size_t turn = 0; turn < columns.size(); ++turn) {
      const std::size_t index = (turn + (isKey ? 1 : 0)) % columns.size();  // `case` comes last.
      if (!isKey || canBeAxis(columns[index])) {
        choice->addItem(toQt(columns[index].name), static_cast<int>(index));
      }
    }
    choice->setCurrentIndex(std::max(choice->findText(chosen), 0));
  };
  offer(result_, table_.results, false);
  offer(key_, table_.keys, true);
  plot();
}

void SweepWindow::plot() {
  const bool hasAny = key_->count() > 0 && result_->count() > 0;
  charts_->setVisible(hasAny);
  waiting_->setVisible(!hasAny);
  charts_->forgetValues();
  charts_->setPlot(hasAny ? sweepPlotOf(table_, key_->currentData().toInt(), result_->currentData().toInt()) : Plot{});
}

void SweepWindow::follow() {
  if (const FileStamp now = stampOf(file_.path); now != file_ && QApplication::activePopupWidget() == nullptr) {
    file_ = now;
    try {
      table_ = sweep::readSweepTable(file_.path);
    } catch (const InputError&) {
      return;  // Another program may be half way through saving it.
    }
    offerColumns();
  }
}

void SweepWindow::openExport() {
  auto* dialog = new FormDialog{this, "Export Plot"};
  auto* file = new PathRow{file_.path.parent_path() / "plot.png", "Plots (*.png *.svg)"};
  dialog->rows().addRow("File", file);
  dialog->rows().addRow("Format",
                        makeFormatChoice(file, {{".png", "Picture (.png)"}, {".svg", "Vector drawing (.svg)"}}));
  dialog->addButton("export", "&Export", [this, file] {
    if (const std::string extension = lowerCaseExtension(file->path()); extension != ".png" && extension != ".svg") {
      throw InputError{"Choose a name that ends in .png or .svg."};
    }
    if (charts_->charts().empty()) {
      throw InputError{"Nothing is plotted yet."};
    }
    const bool agreed = file->mayWrite(file->path());
    if (agreed) {
      writeFigure(file->path(), charts_->charts(), {.font = QFont{font().family()}});
    }
    return agreed;
  });
  dialog->open();
}

int runSweepWindow(const std::filesystem::path& file) {
  sweep::SweepTable table = sweep::readSweepTable(file);
  const std::unique_ptr<QApplication> application = makeApplication();
  applyTheme(chosenTheme());
  SweepWindow window{file, std::move(table), nullptr};
  window.show();
  return QApplication::exec();
}

}  // namespace fluxarium::gui
