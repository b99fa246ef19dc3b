#include "gui/command_bar.h"

#include <QActionGroup>
#include <QHBoxLayout>
#include <QMenuBar>

#include "gui/keyboard_reach.h"
#include "gui/main_window.h"
#include "gui/theme.h"
#include "gui/tool_bar.h"

namespace fluxarium::gui {

CommandBar::CommandBar(MainWindow& window) : window_{&window}, inHand_{new QActionGroup{this}} {
  inHand_->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
  auto* menus = new QMenuBar;
  menus->setNativeMenuBar(false);
  menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  for (const char* title : {"&File", "&Edit", "&View", "&Run", "&Plot", "&Capture", "&Help"}) {
    menus_.push_back(menus->addMenu(title));
  }
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins(4, 2, 6, 2);
  row->setSpacing(0);
  row->addWidget(menus, 0, Qt::AlignVCenter);
}

QAction* CommandBar::add(QMenu* menu, const Command& command, const std::function<void()>& effect) {
  auto* action = new QAction{command.text, this};
  action->setObjectName(command.name);
  if (!command.icon.isEmpty()) {
    action->setIcon(icon(command.icon));
  }
  action->setShortcut(command.shortcut);
  action->setAutoRepeat(false);
  action->setWhatsThis(command.help);
  const QString keys = command.shortcut.toString(QKeySequence::NativeText);
  action->setToolTip(keys.isEmpty() ? command.help : command.help + " (" + keys + ")");
  connect(action, &QAction::triggered, this, effect);
  menu->addAction(action);
  window_->addAction(action);
  return action;
}

void CommandBar::addTool(QAction* action, QMenu* choices) {
  action->setCheckable(true);
  inHand_->addAction(action);
  tools_.push_back({action, choices});
}

bool CommandBar::putDownTool() {
  QAction* tool = inHand_->checkedAction();
  if (tool != nullptr) {
    tool->setChecked(false);
  }
  return tool != nullptr;
}

void CommandBar::complete() {
  menu(Menu::File)->addSeparator();
  add(menu(Menu::File), {"quit", "&Quit", {}, {"Ctrl+Q"}, "Quit"}, [this] { window_->close(); });
  // Several parts fill each menu, and what is in it changes with the scene.
  for (const QMenu* each : menus_) {
    connect(each, &QMenu::aboutToShow, this, [each] { settleMnemonics(*each); });
  }
  qobject_cast<QHBoxLayout*>(layout())->addWidget(new ToolBar{*window_, tools_}, 1);
}

}  // namespace fluxarium::gui
