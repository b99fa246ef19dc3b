#include "gui/run_commands.h"

#include <QMenu>

#include "gui/command_bar.h"
#include "gui/dialogs.h"
#include "gui/editing/placing_tool.h"
#include "gui/flight.h"
#include "gui/main_window.h"
#include "gui/theme.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

void addStirringTool(MainWindow& window, QMenu* menu) {
  Viewport* view = &window.viewport();
  QAction* stir = window.commands().add(menu, {"stir", "S&tir", "stir", Qt::Key_S, "Stir by dragging"}, [] {});
  stir->setToolTip("Stir by dragging (S). Ctrl+drag stirs at any time.");
  window.commands().addTool(stir);
  stir->setVisible(false);
  QObject::connect(stir, &QAction::toggled, view, &Viewport::setStirringTool);
  QObject::connect(view, &Viewport::frameChanged, stir, [view, stir] {
    stir->setVisible(view->isTouchable());
    stir->setChecked(stir->isChecked() && view->isTouchable());
  });
}

void addFlyingTool(MainWindow& window, QMenu* menu) {
  Flight* flight = &window.flight();
  QAction* fly = window.commands().add(menu, {"fly", "&Fly", "fly", Qt::Key_F, "Fly the camera yourself"},
                                       [flight] { flight->isActive() ? flight->stop() : flight->start(); });
  fly->setCheckable(true);
  fly->setVisible(false);
  QObject::connect(flight, &Flight::activeChanged, fly, &QAction::setChecked);
  QObject::connect(&window.viewport(), &Viewport::frameChanged, fly, [=] { fly->setVisible(flight->isPossible()); });
}

void addPlacingTool(MainWindow& window, QMenu* menu) {
  const PlacingTool& placing = window.placingTool();
  menu->addAction(placing.action());
  menu->addMenu(placing.kinds());
  window.addAction(placing.action());
  window.commands().addTool(placing.action(), placing.kinds());
}

}  // namespace

void addRunCommands(MainWindow& window) {
  CommandBar& bar = window.commands();
  QMenu* menu = bar.menu(CommandBar::Menu::Run);
  Session* session = &window.session();
  QAction* run = bar.add(menu, {"run", "&Run", "run", Qt::Key_Space, "Run or pause"},
                         [session] { session->isRunning() ? session->pause() : session->run(); });
  QObject::connect(session, &Session::runningChanged, run, [session, run] {
    run->setText(session->isRunning() ? "&Pause" : "&Run");
    run->setIcon(session->isRunning() ? icon("pause") : icon("run", QPalette::Highlight));
  });
  QAction* step =
      bar.add(menu, {"step", "&Step", "step", Qt::Key_Period, "Take one step"}, [session] { session->step(); });
  step->setAutoRepeat(true);
  bar.add(menu, {"runSteps", "Run &N Steps…", "run_steps", {"Ctrl+Shift+N"}, "Run a number of steps"},
          [&window, session] { openRunStepsDialog(&window, *session); });
  bar.add(menu, {"reset", "R&eset", "reset", {"Ctrl+R"}, "Start again from time zero"},
          [session] { session->reset(); });
  menu->addSeparator();
  addStirringTool(window, menu);
  addFlyingTool(window, menu);
  addPlacingTool(window, menu);
}

}  // namespace fluxarium::gui
