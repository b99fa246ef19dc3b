#include "gui/help_dialogs.h"

#include <QApplication>
#include <QMessageBox>

#include "gui/command_bar.h"
#include "gui/main_window.h"
#include "gui/shortcut_sheet.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

void addGestures(CommandBar& bar) {
  for (const auto& [input, effect] : {std::pair{"Drag", "Pan, or orbit in 3-D"},
                                      {"Right drag", "Pan"},
                                      {"Wheel", "Zoom about the cursor"},
                                      {"Double click", "Fit the view"},
                                      {"Click", "Inspect a voxel or a cell"},
                                      {"Ctrl+drag", "Stir"},
                                      {"W A S D Q E", "Move, while flying"}}) {
    bar.addGesture({"In the view", input, effect});
  }
  for (const auto& [input, effect] : {std::pair{"Tab", "Go to the next control"},
                                      {"Shift+Tab", "Go to the previous control"},
                                      {"Arrows", "Move a slider, or between cards"},
                                      {"Enter", "Press a button, or apply a typed value"},
                                      {"Esc", "Take back, cancel, put down or close"}}) {
    bar.addGesture({"Controls", input, effect});
  }
}

void openAboutDialog(QWidget* window) {
  const QString text = QStringLiteral(
                           "<h3>Fluxarium %1</h3><p>Simulations that you watch and steer while they run.</p>"
                           "<p>Free software under the GNU General Public License, version 3.<br>"
                           "Running on Qt %2.</p>")
                           .arg(QApplication::applicationVersion(), qVersion());
  auto* box = new QMessageBox{QMessageBox::NoIcon, "About Fluxarium", text, QMessageBox::Close, window};
  box->setIconPixmap(icon("app").pixmap({64, 64}, window->devicePixelRatio()));
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

}  // namespace

void addHelpCommands(MainWindow& window) {
  CommandBar& bar = window.commands();
  QMenu* menu = bar.menu(CommandBar::Menu::Help);
  addGestures(bar);
  bar.add(menu, {"shortcuts", "&Keys and Mouse", {}, {"F1"}, "List the shortcuts"},
          [&window] { openShortcutSheet(window); });
  bar.add(menu, {"about", "&About Fluxarium", "info", {}, "About Fluxarium"}, [&window] { openAboutDialog(&window); });
}

}  // namespace fluxarium::gui
