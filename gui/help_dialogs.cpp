#include "gui/help_dialogs.h"

#include <QAction>
#include <QApplication>
#include <QMessageBox>

#include "gui/command_bar.h"
#include "gui/main_window.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

QString tableRow(const QString& keys, const QString& effect) {
  return "<tr><td align='right'><b>" + keys.toHtmlEscaped() + "</b>&ensp;</td><td>" + effect + "</td></tr>";
}

void openShortcutsDialog(QWidget* window) {
  QStringList rows{tableRow("Drag", "Pan, or orbit in 3-D"),
                   tableRow("Right drag", "Pan"),
                   tableRow("Ctrl+drag", "Stir"),
                   tableRow("Wheel", "Zoom about the cursor"),
                   tableRow("Double click", "Fit the view"),
                   tableRow("Click", "Inspect a voxel or a cell"),
                   tableRow("W A S D Q E", "Move, while flying"),
                   tableRow("Esc", "Put down a tool, or stop inspecting")};
  for (const QAction* action : window->actions()) {
    if (!action->shortcut().isEmpty()) {
      rows << tableRow(action->shortcut().toString(QKeySequence::NativeText), action->whatsThis());
    }
  }
  const qsizetype half = (rows.size() + 1) / 2;
  const QString table = "<td><table cellspacing='5'>%1</table></td>";
  auto* box = new QMessageBox{QMessageBox::NoIcon, "Shortcuts",
                              "<table style='white-space:nowrap'><tr>" + table.arg(rows.first(half).join("")) +
                                  table.arg(rows.sliced(half).join("")) + "</tr></table>",
                              QMessageBox::Close, window};
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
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
  bar.add(menu, {"shortcuts", "&Shortcuts", {}, {"F1"}, "This list"}, [&window] { openShortcutsDialog(&window); });
  bar.add(menu, {"about", "&About Fluxarium", "info", {}, "About Fluxarium"}, [&window] { openAboutDialog(&window); });
}

}  // namespace fluxarium::gui
