#include "gui/plots/plot_commands.h"

#include <QAction>

#include "compute/io/atomic_file.h"
#include "compute/scene/input_error.h"
#include "gui/command_bar.h"
#include "gui/form_dialog.h"
#include "gui/main_window.h"
#include "gui/pictures/captures.h"
#include "gui/plots/probe_plot.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

void openCurvesDialog(QWidget* window, Session& session, const SeriesTable& curves, const QString& folder) {
  auto* dialog = new FormDialog{window, "Export Curves"};
  auto* file = new PathRow{toPath(QDir{folder}.filePath(stemFor(*session.scene()) + "-curves.csv")),
                           "Comma-separated values (*.csv)"};
  dialog->rows().addRow("File", file);
  dialog->addButton("export", "&Export", [=, &session, &curves] {
    if (lowerCaseExtension(file->path()) != ".csv") {
      throw InputError{"Curves are written as comma-separated values: choose a name that ends in .csv."};
    }
    requireWritable(file->path());
    const bool agreed = file->mayWrite(file->path());
    if (agreed) {
      curves.write(file->path(), *session.scene()->solver);
      emit session.exported("Exported the curves to " + fromPath(file->path()));
    }
    return agreed;
  });
  dialog->open();
}

}  // namespace

void addPlotCommands(MainWindow& window) {
  CommandBar& bar = window.commands();
  ProbePlot* plot = window.parts().plot;
  QAction* curves =
      bar.add(bar.menu(CommandBar::Menu::Plot),
              {"exportCurves", "Export C&urves…", {}, {"Ctrl+Shift+E"}, "Export the curves so far"},
              [&window, plot] { openCurvesDialog(&window, window.session(), plot->table(), window.files().folder()); });
  QObject::connect(plot, &ProbePlot::exportAsked, curves, &QAction::trigger);
}

}  // namespace fluxarium::gui
