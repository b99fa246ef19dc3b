#include "gui/files/file_commands.h"

#include <QMenu>

#include "gui/command_bar.h"
#include "gui/dialogs.h"
#include "gui/files/file_watch.h"
#include "gui/files/load_progress.h"
#include "gui/files/recovery.h"
#include "gui/files/scan_commands.h"
#include "gui/main_window.h"

namespace fluxarium::gui {
namespace {

void addRecentFiles(QMenu* menu, SceneFiles* files) {
  QMenu* recent = menu->addMenu("Open Recen&t");
  recent->setObjectName("recent");
  QObject::connect(menu, &QMenu::aboutToShow, recent, [files, recent] {
    recent->clear();
    for (const QString& name : SceneFiles::recent()) {
      const QString text =
          recent->fontMetrics().elidedText(name, Qt::ElideMiddle, recent->fontMetrics().averageCharWidth() * 72);
      recent->addAction(QString{text}.replace('&', "&&"), files, [files, name] { files->open(name); });
    }
    recent->setEnabled(!recent->isEmpty());
  });
}

}  // namespace

void addFileCommands(MainWindow& window) {
  CommandBar& bar = window.commands();
  QMenu* menu = bar.menu(CommandBar::Menu::File);
  SceneFiles* files = &window.files();
  bar.add(menu, {"open", "&Open…", "open", {"Ctrl+O"}, "Open a scene, a saved run, a deck or a map"},
          [files] { files->browse(); });
  bar.add(menu, {"openRecording", "Open Re&cording…", "input", {"Ctrl+Shift+O"}, "Open a recording's folder"},
          [files] { files->browseForFolder(); });
  addRecentFiles(menu, files);
  addRecovery(window, menu);
  bar.add(menu, {"reload", "&Reload", {}, {"F5"}, "Read the scene again"}, [files] { files->reload(); });
  menu->addSeparator();
  bar.add(menu, {"save", "&Save", "save", {"Ctrl+S"}, "Save the scene"}, [files] { files->save(); });
  bar.add(menu, {"saveAs", "Save &As…", {}, {"Ctrl+Shift+S"}, "Save under another name"}, [files] { files->saveAs(); });
  bar.add(menu, {"saveRun", "Save R&un…", {}, {"Ctrl+Alt+S"}, "Save the run, to resume or replay it"},
          [files] { files->saveRun(); });
  bar.add(menu, {"export", "&Export…", "export", {"Ctrl+E"}, "Export the present state"},
          [&window] { openExportDialog(&window, window.session(), window.files().folder()); });
  addScanCommands(window, menu);

  Session* session = &window.session();
  new FileWatch{*session, window.notices()};
  new LoadProgress{*session, window.notices()};
  QObject::connect(&window, &MainWindow::escaped, session, &Session::cancelLoad);
}

}  // namespace fluxarium::gui
