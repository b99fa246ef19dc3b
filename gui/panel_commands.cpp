#include "gui/panel_commands.h"

#include <QMenu>

#include "gui/command_bar.h"
#include "gui/editing/scene_panel.h"
#include "gui/main_window.h"
#include "gui/plots/probe_plot.h"
#include "gui/start/gallery.h"

namespace fluxarium::gui {
namespace {

void addSwitch(MainWindow& window, QMenu* menu, const CommandBar::Command& command, QWidget* part) {
  QAction* action = window.commands().add(menu, command, [part] { part->setVisible(part->isHidden()); });
  action->setCheckable(true);
  action->setChecked(part->isVisibleTo(&window));
  action->setIconVisibleInMenu(false);
}

}  // namespace

void addPanelCommands(MainWindow& window) {
  QMenu* menu = window.commands().menu(CommandBar::Menu::View);
  const MainWindow::Parts& parts = window.parts();
  menu->addSeparator();
  addSwitch(window, menu, {"gallery", "&Gallery", "gallery", {"Ctrl+G"}, "Built-in scenes"}, parts.gallery);
  addSwitch(window, menu, {"scenePanel", "&Scene Panel", {}, {"Ctrl+1"}, "Scene panel"}, parts.scenePanel);
  addSwitch(window, menu, {"displayPanel", "&Display Panel", {}, {"Ctrl+2"}, "Display panel"}, parts.displayPanel);
  addSwitch(window, menu, {"plot", "&Probe Plot", {}, {"Ctrl+3"}, "Probe plot"}, parts.plot);
}

}  // namespace fluxarium::gui
