#include "gui/command_bar.h"

#include <QActionGroup>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenuBar>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

#include <array>

#include "gui/controls/number_control.h"
#include "gui/dialogs.h"
#include "gui/editing/placing_tool.h"
#include "gui/editing/scene_panel.h"
#include "gui/flight.h"
#include "gui/help_dialogs.h"
#include "gui/main_window.h"
#include "gui/plots/probe_plot.h"
#include "gui/start/gallery.h"
#include "gui/theme.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr double kZoomPerKey = 1.5;

struct Side {
  render::AxisView view;
  const char* name;
  const char* text;
  const char* help;
};

/// The key of each is its place in the list.
constexpr std::array kSides{Side{render::AxisView::Home, "home", "&Home", "The scene's own 3-D view"},
                            Side{render::AxisView::Front, "front", "&Front", "Look from the front"},
                            Side{render::AxisView::Back, "back", "&Back", "Look from the back"},
                            Side{render::AxisView::Left, "left", "&Left", "Look from the left"},
                            Side{render::AxisView::Right, "right", "&Right", "Look from the right"},
                            Side{render::AxisView::Top, "top", "&Top", "Look from above"},
                            Side{render::AxisView::Bottom, "bottom", "B&ottom", "Look from below"}};

}  // namespace

CommandBar::CommandBar(MainWindow& window) : window_{&window}, tools_{new QActionGroup{this}} {
  tools_->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
  auto* menus = new QMenuBar;
  menus->setNativeMenuBar(false);
  menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  for (const char* title : {"&File", "&Edit", "&View", "&Run", "&Plot", "&Capture", "&Help"}) {
    menus_.push_back(menus->addMenu(title));
  }
  fillViewMenu(menu(Menu::View));
  fillRunMenu(menu(Menu::Run));
  fillHelpMenu(menu(Menu::Help));

  auto* row = new QHBoxLayout{this};
  row->setContentsMargins(4, 2, 6, 2);
  row->setSpacing(0);
  row->addWidget(menus, 0, Qt::AlignVCenter);
}

void CommandBar::addTool(QAction* action) {
  action->setCheckable(true);
  tools_->addAction(action);
}

bool CommandBar::putDownTool() {
  QAction* inHand = tools_->checkedAction();
  if (inHand != nullptr) {
    inHand->setChecked(false);
  }
  return inHand != nullptr;
}

void CommandBar::complete() {
  menu(Menu::File)->addSeparator();
  add(menu(Menu::File), {"quit", "&Quit", {}, {"Ctrl+Q"}, "Quit"}, [this] { window_->close(); });
  auto* row = qobject_cast<QHBoxLayout*>(layout());
  row->addWidget(makeToolBar({"|", "gallery", "|", "run", "step", "runSteps", "reset", "|"}));
  row->addWidget(makeSpeedControl(), 100);
  row->addStretch(1);
  row->addWidget(
      makeToolBar({"place", "stir", "fly", "follow", "axisViews", "fit", "theme", "|", "screenshot", "record"}));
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
  action->setToolTip(command.help + " (" + command.shortcut.toString(QKeySequence::NativeText) + ")");
  connect(action, &QAction::triggered, this, effect);
  menu->addAction(action);
  window_->addAction(action);
  return action;
}

QAction* CommandBar::addSwitch(QMenu* menu, const Command& command, QWidget* part) {
  QAction* action = add(menu, command, [part] { part->setVisible(part->isHidden()); });
  action->setCheckable(true);
  action->setChecked(part->isVisibleTo(window_));
  action->setIconVisibleInMenu(false);
  return action;
}

void CommandBar::fillViewMenu(QMenu* menu) {
  Viewport* view = &window_->viewport();
  add(menu, {"fit", "&Fit", "fit", {"Ctrl+0"}, "Fit the view"}, [view] { view->fit(); });
  QAction* in = add(menu, {"zoomIn", "Zoom &In", {}, {"Ctrl++"}, "Zoom in"}, [view] { view->zoom(kZoomPerKey); });
  in->setShortcuts({in->shortcut(), {"Ctrl+="}});
  add(menu, {"zoomOut", "Zoom &Out", {}, {"Ctrl+-"}, "Zoom out"}, [view] { view->zoom(1 / kZoomPerKey); });
  addAxisViews(menu);
  addFollowSwitch(menu);
  menu->addSeparator();
  const MainWindow::Parts& parts = window_->parts();
  addSwitch(menu, {"gallery", "&Gallery", "gallery", {"Ctrl+G"}, "Built-in scenes"}, parts.gallery);
  addSwitch(menu, {"scenePanel", "&Scene Panel", {}, {"Ctrl+1"}, "Scene panel"}, parts.scenePanel);
  addSwitch(menu, {"displayPanel", "&Display Panel", {}, {"Ctrl+2"}, "Display panel"}, parts.displayPanel);
  addSwitch(menu, {"plot", "&Probe Plot", {}, {"Ctrl+3"}, "Probe plot"}, parts.plot);
  menu->addSeparator();
  add(menu, {"theme", "Switch &Theme", "theme", {"Ctrl+T"}, "Dark or light theme"}, [view] {
    const bool light = currentTheme() == Theme::Dark;
    applyTheme(light ? Theme::Light : Theme::Dark);
    QSettings{}.setValue("theme", light ? "light" : "dark");
    view->update();
  });
}

void CommandBar::addAxisViews(QMenu* menu) {
  Viewport* view = &window_->viewport();
  QMenu* sides = menu->addMenu(icon("axes"), "&Look From");
  for (int key = 0; const Side& side : kSides) {
    add(sides, {side.name, side.text, {}, {QString::number(key++)}, side.help},
        [view, side] { view->lookAlong(side.view); });
  }
  QAction* opener = sides->menuAction();
  opener->setObjectName("axisViews");
  opener->setToolTip("Look along an axis (0 to 6)");
  opener->setVisible(false);
  connect(view, &Viewport::frameChanged, opener, [view, opener] { opener->setVisible(view->showsSpace()); });
}

void CommandBar::addStirringTool(QMenu* menu) {
  Viewport* view = &window_->viewport();
  QAction* stir = add(menu, {"stir", "S&tir", "stir", Qt::Key_S, "Stir by dragging"}, [] {});
  stir->setToolTip("Stir by dragging (S). Ctrl+drag stirs at any time.");
  addTool(stir);
  stir->setVisible(false);
  connect(stir, &QAction::toggled, view, &Viewport::setStirringTool);
  connect(view, &Viewport::frameChanged, stir, [view, stir] {
    stir->setVisible(view->isTouchable());
    stir->setChecked(stir->isChecked() && view->isTouchable());
  });
}

void CommandBar::addFollowSwitch(QMenu* menu) {
  Session* session = &window_->session();
  QAction* follow = add(menu, {"follow", "Follow the &Camera", "follow", Qt::Key_C, "Follow the camera"}, [session] {
    session->edit({{"view.follow", Value{!session->scene()->view.follow}}});
  });
  follow->setCheckable(true);
  follow->setVisible(false);
  connect(session, &Session::changed, follow, [=] {
    const Parameter* parameter = session->scene()->find("view.follow");
    follow->setVisible(parameter != nullptr && parameter->shown);
    follow->setChecked(session->scene()->view.follow);
  });
}

void CommandBar::addFlyingTool(QMenu* menu) {
  Flight* flight = &window_->flight();
  QAction* fly = add(menu, {"fly", "&Fly", "fly", Qt::Key_F, "Fly the camera yourself"},
                     [flight] { flight->isActive() ? flight->stop() : flight->start(); });
  fly->setCheckable(true);
  fly->setVisible(false);
  connect(flight, &Flight::activeChanged, fly, &QAction::setChecked);
  connect(&window_->viewport(), &Viewport::frameChanged, fly, [=] { fly->setVisible(flight->isPossible()); });
}

void CommandBar::fillRunMenu(QMenu* menu) {
  Session* session = &window_->session();
  QAction* run = add(menu, {"run", "&Run", "run", Qt::Key_Space, "Run or pause"},
                     [session] { session->isRunning() ? session->pause() : session->run(); });
  connect(session, &Session::runningChanged, run, [session, run] {
    run->setText(session->isRunning() ? "&Pause" : "&Run");
    run->setIcon(session->isRunning() ? icon("pause") : icon("run", QPalette::Highlight));
  });
  add(menu, {"step", "&Step", "step", Qt::Key_Period, "Take one step"}, [session] {
    session->step();
  })->setAutoRepeat(true);
  add(menu, {"runSteps", "Run &N Steps…", "run_steps", {"Ctrl+N"}, "Run a number of steps"},
      [this, session] { openRunStepsDialog(window_, *session); });
  add(menu, {"reset", "R&eset", "reset", {"Ctrl+R"}, "Start again from time zero"}, [session] { session->reset(); });
  addStirringTool(menu);
  addFlyingTool(menu);
  const PlacingTool& placing = window_->placingTool();
  menu->addAction(placing.action());
  menu->addMenu(placing.kinds());
  window_->addAction(placing.action());
  addTool(placing.action());
}

void CommandBar::fillHelpMenu(QMenu* menu) {
  add(menu, {"shortcuts", "&Shortcuts", {}, {"F1"}, "This list"}, [this] { openShortcutsDialog(window_); });
  add(menu, {"about", "&About Fluxarium", "info", {}, "About Fluxarium"}, [this] { openAboutDialog(window_); });
}

QWidget* CommandBar::makeSpeedControl() {
  Session* session = &window_->session();
  auto* speed = new NumberControl;
  speed->setLabel("Playback speed");
  speed->setUnlimitedText("maximum");
  connect(speed, &NumberControl::proposed, session, &Session::setSpeed);
  connect(speed, &NumberControl::unreadable, session,
          [session](const QString& cause) { session->complain("run.speed: " + cause); });
  connect(session, &Session::changed, speed,
          [=] { speed->setValue(session->speed(), NumberSpec::of(*session->scene()->find("run.speed"))); });

  auto* control = new QWidget;
  control->setObjectName("run.speed");
  control->setToolTip(
      "<b>Playback speed</b><br>Simulated time in each second. The top end is as fast as possible."
      "<br><code>run.speed</code>");
  control->setMaximumWidth(340);
  auto* row = new QHBoxLayout{control};
  row->setContentsMargins(4, 0, 8, 0);
  row->addWidget(makeQuietLabel("Speed"));
  row->addWidget(speed, 1);
  return control;
}

QToolBar* CommandBar::makeToolBar(const QStringList& names) {
  auto* bar = new QToolBar;
  bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  for (const QString& name : names) {
    if (name == "|") {
      bar->addSeparator();
      continue;
    }
    auto* action = name == "place" ? window_->placingTool().action() : findChild<QAction*>(name);
    bar->addAction(action);
    auto* button = qobject_cast<QToolButton*>(bar->widgetForAction(action));
    button->setPopupMode(QToolButton::InstantPopup);
    if (name == "place") {
      button->setObjectName("placeButton");
      button->setMenu(window_->placingTool().kinds());
      button->setPopupMode(QToolButton::MenuButtonPopup);
    }
    if (name == "place" || name == "gallery" || name == "stir" || name == "fly") {
      button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
  }
  return bar;
}

}  // namespace fluxarium::gui
