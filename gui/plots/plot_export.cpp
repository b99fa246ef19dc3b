#include "gui/plots/plot_export.h"

#include <QComboBox>
#include <QSettings>

#include <array>

#include "compute/run/solver.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"
#include "gui/form_dialog.h"
#include "gui/form_fields.h"
#include "gui/main_window.h"
#include "gui/pictures/captures.h"
#include "gui/plots/monitor_feed.h"
#include "gui/plots/plot_files.h"
#include "gui/plots/probe_plot.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

namespace fs = std::filesystem;

struct Width {
  const char* name;
  int width;
  int textSize;
};

constexpr std::array kWidths{Width{"One column (85 mm)", 321, 10}, Width{"Two columns (170 mm)", 642, 12},
                             Width{"Slide (254 mm)", 960, 18}};

PathRow* makePathRow(MainWindow& window, const QString& ending, const QString& filter) {
  return new PathRow{toPath(QDir{window.files().folder()}.filePath(stemFor(*window.session().scene()) + ending)),
                     filter};
}

/// Returns false if the user would rather keep a file of that name.
bool startWriting(MainWindow& window, PathRow& file, const QString& what, std::function<void(const fs::path&)> write) {
  const fs::path path = file.path();
  requireWritable(path);
  if (!file.mayWrite(path)) {
    return false;
  }
  Session* session = &window.session();
  window.parts().plot->chores().start(
      [session, path, what, write = std::move(write)](const std::stop_token&) -> Chores::Finish {
        write(path);
        return [session, path, what] { emit session->exported("Exported " + what + " to " + fromPath(path)); };
      },
      [session](const QString& cause) { emit session->exportFailed("Nothing was exported: " + cause); });
  return true;
}

bool exportCurves(MainWindow& window, PathRow& file) {
  const SampleStore& samples = *window.parts().plot->history().present();
  if (samples.empty()) {
    throw InputError{"This run has no samples yet."};
  }
  if (samples.hasLostRows()) {
    throw InputError{
        "This run has more samples than the plot keeps. Export Plot writes those that it has; "
        "`fluxarium run INPUT --out DIR` writes them all."};
  }
  const Solver& solver = *window.session().scene()->solver;
  const TimeColumn time{solver.timeColumn, unitInSi(solver.timeUnit)};
  return startWriting(window, file, "the curves",
                      [samples, time](const fs::path& path) { writeSeries(path, samples, time); });
}

bool exportMonitor(MainWindow& window, PathRow& file, const QString& name) {
  return startWriting(window, file, "the monitor " + name,
                      [results = askForResults(window.session()), name](const fs::path& path) {
                        if (!results.get()) {
                          throw std::runtime_error{"the scene no longer has that monitor"};
                        }
                        writeTable(path, results.get()->named(name.toStdString()));
                      });
}

bool exportPlot(MainWindow& window, PathRow& file, const Width& width) {
  const std::string extension = lowerCaseExtension(file.path());
  if (extension != ".csv" && extension != ".png" && extension != ".svg") {
    throw InputError{"Choose a name that ends in .csv, .png or .svg."};
  }
  const std::vector<Chart> charts = window.parts().plot->chartsToExport();
  if (charts.empty()) {
    throw InputError{"Nothing is plotted yet."};
  }
  const FigureFormat format{width.width, width.textSize, QFont{window.font().family()}};
  return startWriting(window, file, "the plot", [charts, format, extension](const fs::path& path) {
    if (extension == ".csv") {
      writePlotTable(path, charts);
    } else {
      writeFigure(path, charts, format);
    }
  });
}

}  // namespace

void openPlotExport(MainWindow& window) {
  const ProbePlot::Mode mode = window.parts().plot->mode();
  const QString stem = std::array{"-plot", "-spectrum", "-profile", "-monitor"}.at(static_cast<std::size_t>(mode));
  auto* dialog = new FormDialog{&window, "Export Plot"};
  PathRow* file =
      makePathRow(window, stem + QSettings{}.value("plot/format", ".csv").toString(), "Plots (*.csv *.png *.svg)");
  QComboBox* format = makeFormatChoice(
      file, {{".csv", "Comma-separated values (.csv)"}, {".png", "Picture (.png)"}, {".svg", "Vector drawing (.svg)"}});
  auto* width = new QComboBox;
  width->setObjectName("figureWidth");
  width->setToolTip("How wide the figure is meant to be shown, which sets the size of its text");
  for (const Width& each : kWidths) {
    width->addItem(each.name);
  }
  width->setCurrentIndex(std::clamp(QSettings{}.value("plot/width", 1).toInt(), 0, width->count() - 1));
  auto* scope = new QComboBox;
  scope->setObjectName("scope");
  scope->setToolTip("Which samples are written");
  const Results* results = mode == ProbePlot::Mode::Monitors ? window.parts().plot->monitorResults() : nullptr;
  for (const Result& result : results != nullptr ? results->all : std::vector<Result>{}) {
    scope->addItem("The table of the monitor " + toQt(result.name), toQt(result.name));
  }
  if (results == nullptr) {
    scope->addItem("What is in view, with what it is compared with");
  }
  if (mode == ProbePlot::Mode::Time) {
    scope->addItem("Every curve of this run from its start, as series.csv");
  }
  dialog->rows().addRow("File", file);
  dialog->rows().addRow("Format", format);
  dialog->rows().addRow("Samples", scope);
  dialog->rows().addRow("Width", width);
  const auto showOptions = [=] {
    const bool isTable = format->currentIndex() <= 0;
    dialog->rows().setRowVisible(scope, isTable);
    dialog->rows().setRowVisible(width, !isTable);
  };
  QObject::connect(format, &QComboBox::currentIndexChanged, dialog, showOptions);
  showOptions();
  dialog->addButton("export", "&Export", [=, &window] {
    if (lowerCaseExtension(file->path()) == ".csv" && scope->currentData().isValid()) {
      return exportMonitor(window, *file, scope->currentData().toString());
    }
    const bool started = format->currentIndex() == 0 && scope->currentIndex() == 1
                             ? exportCurves(window, *file)
                             : exportPlot(window, *file, kWidths.at(static_cast<std::size_t>(width->currentIndex())));
    QSettings{}.setValue("plot/format", format->currentData());
    QSettings{}.setValue("plot/width", width->currentIndex());
    return started;
  });
  dialog->open();
}

void openCurvesExport(MainWindow& window) {
  auto* dialog = new FormDialog{&window, "Export Curves"};
  PathRow* file = makePathRow(window, "-curves.csv", "Comma-separated values (*.csv)");
  dialog->rows().addRow("File", file);
  dialog->addButton("export", "&Export", [=, &window] {
    if (lowerCaseExtension(file->path()) != ".csv") {
      throw InputError{"Curves are written as comma-separated values: choose a name that ends in .csv."};
    }
    return exportCurves(window, *file);
  });
  dialog->open();
}

}  // namespace fluxarium::gui
