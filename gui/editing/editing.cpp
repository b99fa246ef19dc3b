#include "gui/editing/editing.h"

#include <QActionGroup>
#include <QMenu>

#include <array>

#include "gui/command_bar.h"
#include "gui/editing/add_tool.h"
#include "gui/editing/pointing.h"
#include "gui/editing/scene_panel.h"
#include "gui/editing/select_tool.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

struct Nudge {
  const char* name;
  const char* text;
  const char* keys;
  const char* help;
  glm::dvec3 way;
};

constexpr std::array kNudges{
    Nudge{"nudgeLeft", "&Left", "Alt+Left", "Nudge left", {-1, 0, 0}},
    Nudge{"nudgeRight", "&Right", "Alt+Right", "Nudge right", {1, 0, 0}},
    Nudge{"nudgeUp", "&Up or Away", "Alt+Up", "Nudge up; in 3-D, away", {0, 1, 0}},
    Nudge{"nudgeDown", "&Down or Nearer", "Alt+Down", "Nudge down; in 3-D, nearer", {0, -1, 0}},
    Nudge{"raise", "&Higher", "Alt+PgUp", "Nudge higher in 3-D", {0, 0, 1}},
    Nudge{"lower", "L&ower", "Alt+PgDown", "Nudge lower in 3-D", {0, 0, -1}}};

constexpr std::array kGestures{std::pair{"Click an item", "Select it"},
                               std::pair{"Drag an item", "Move it; in 3-D, once it is selected"},
                               std::pair{"Shift+drag it", "Along one axis; in 3-D, up and down"},
                               std::pair{"Drag a grip", "Reshape the selected item"},
                               std::pair{"Arrows in the view", "Nudge it; with Shift, ten times as far"},
                               std::pair{"Drop a mesh file", "Add it there"}};

void showStep(QAction* action, const QString& verb, const QString& name) {
  action->setEnabled(!name.isEmpty());
  action->setText(("&" + verb + " " + QString{name}.replace('&', "&&")).trimmed());
  action->setToolTip((verb + " " + name).trimmed() + " (" + action->shortcut().toString(QKeySequence::NativeText) +
                     ")");
}

void addUndoing(CommandBar& commands, QMenu* menu, EditHistory* history) {
  QAction* undo = commands.add(menu, {"undo", "&Undo", "undo", {"Ctrl+Z"}, "Undo"}, [history] { history->undo(); });
  QAction* redo =
      commands.add(menu, {"redo", "&Redo", "redo", {"Ctrl+Shift+Z"}, "Redo"}, [history] { history->redo(); });
  redo->setShortcuts({redo->shortcut(), {"Ctrl+Y"}});
  QObject::connect(history, &EditHistory::changed, undo, [=] {
    showStep(undo, "Undo", history->undoName());
    showStep(redo, "Redo", history->redoName());
  });
}

/// Returns those that a context menu has.
QList<QAction*> addItemCommands(MainWindow& window, QMenu* menu, Editor* editor) {
  CommandBar& commands = window.commands();
  QAction* duplicate =
      commands.add(menu, {"duplicate", "Dupli&cate", "copy", {"Ctrl+D"}, "Duplicate the selected item"},
                   [editor] { editor->duplicate(*editor->selected()); });
  QAction* rename = commands.add(menu, {"rename", "Re&name", {}, Qt::Key_F2, "Rename the selected item"}, [&window] {
    if (window.parts().scenePanel->isHidden()) {
      window.findChild<QAction*>("scenePanel")->trigger();
    }
    window.parts().scenePanel->tree().beginRenaming();
  });
  QAction* remove = commands.add(menu, {"delete", "&Delete", "remove", Qt::Key_Delete, "Delete the selected item"},
                                 [editor] { editor->remove(*editor->selected()); });
  QMenu* nudges = menu->addMenu("Nudg&e");
  Viewport* view = &window.viewport();
  for (const Nudge& nudge : kNudges) {
    commands
        .add(nudges, {nudge.name, nudge.text, {}, {nudge.keys}, nudge.help},
             [=] { editor->nudge(alongAxes(*view, nudge.way)); })
        ->setAutoRepeat(true);
  }
  const auto enable = [=] {
    const bool isLoose = editor->isLoose(editor->selected());
    const Piece* piece = editor->pieceOf(editor->selected());
    for (QAction* action : {duplicate, rename, remove}) {
      action->setEnabled(isLoose);
    }
    for (std::size_t index = 0; index < kNudges.size(); ++index) {
      const bool isVertical = kNudges.at(index).way.z != 0;
      const bool moves =
          piece != nullptr && (isVertical ? piece->movesAlong.z : piece->movesAlong.x || piece->movesAlong.y);
      nudges->actions().at(static_cast<qsizetype>(index))->setEnabled(moves);
    }
  };
  QObject::connect(editor, &Editor::changed, nudges, enable);
  QObject::connect(editor, &Editor::selectionChanged, nudges, enable);
  return {duplicate, rename, remove};
}

}  // namespace

void addEditing(MainWindow& window) {
  CommandBar& commands = window.commands();
  QMenu* menu = commands.menu(CommandBar::Menu::Edit);
  ScenePanel& panel = *window.parts().scenePanel;
  Editor* editor = &panel.editor();

  addUndoing(commands, menu, &editor->history());
  menu->addSeparator();
  commands.add(menu, {"select", "&Select", "pointer", Qt::Key_V, "Put down the tool, to select and move items"},
               [&commands] { commands.putDownTool(); });
  auto* adding = new AddTool{window, *editor, *menu};
  auto* selecting = new SelectTool{*editor, window.viewport(), *adding->wallAction()->actionGroup()};
  menu->addSeparator();

  auto* context = new QMenu{&window};
  context->setObjectName("itemMenu");
  context->addAction(adding->action());
  context->addSeparator();
  context->addActions(addItemCommands(window, menu, editor));
  panel.tree().setCommands(adding->action(), context);

  for (const auto& [input, effect] : kGestures) {
    commands.addGesture({"Editing", input, effect});
  }

  QObject::connect(selecting, &SelectTool::menuWanted, context, [context](QPoint at) { context->popup(at); });
  QObject::connect(&window, &MainWindow::escaped, editor, [editor] { editor->select(std::nullopt); });
  QObject::connect(editor, &Editor::noted, &window.notices(), [&window](const QString& text) {
    window.notices().post(Notices::Topic::Placing, Notices::Tone::News, text);
  });
}

}  // namespace fluxarium::gui
