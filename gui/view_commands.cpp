#include "gui/view_commands.h"

#include <QMenu>
#include <QSettings>

#include <array>

#include "gui/command_bar.h"
#include "gui/main_window.h"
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

void addAxisViews(MainWindow& window, QMenu* menu) {
  Viewport* view = &window.viewport();
  QMenu* sides = menu->addMenu(icon("axes"), "&Look From");
  for (int key = 0; const Side& side : kSides) {
    window.commands().add(sides, {side.name, side.text, {}, {QString::number(key++)}, side.help},
                          [view, side] { view->lookAlong(side.view); });
  }
  QAction* opener = sides->menuAction();
  opener->setObjectName("axisViews");
  opener->setToolTip("Look along an axis (0 to 6)");
  opener->setVisible(false);
  QObject::connect(view, &Viewport::frameChanged, opener, [view, opener] { opener->setVisible(view->showsSpace()); });
}

void addFollowSwitch(MainWindow& window, QMenu* menu) {
  Session* session = &window.session();
  QAction* follow = window.commands().add(
      menu, {"follow", "Follow the &Camera", "follow", Qt::Key_C, "Follow the camera"}, [session] {
        session->edit({{"view.follow", Value{!session->scene()->view.follow}}});
      });
  follow->setCheckable(true);
  follow->setVisible(false);
  QObject::connect(session, &Session::changed, follow, [=] {
    const Parameter* parameter = session->scene()->find("view.follow");
    follow->setVisible(parameter != nullptr && parameter->shown);
    follow->setChecked(session->scene()->view.follow);
  });
}

}  // namespace

void addViewCommands(MainWindow& window) {
  CommandBar& bar = window.commands();
  QMenu* menu = bar.menu(CommandBar::Menu::View);
  Viewport* view = &window.viewport();
  bar.add(menu, {"fit", "&Fit", "fit", {"Ctrl+0"}, "Fit the view"}, [view] { view->fit(); });
  QAction* in = bar.add(menu, {"zoomIn", "Zoom &In", {}, {"Ctrl++"}, "Zoom in"}, [view] { view->zoom(kZoomPerKey); });
  in->setShortcuts({in->shortcut(), {"Ctrl+="}});
  bar.add(menu, {"zoomOut", "Zoom &Out", {}, {"Ctrl+-"}, "Zoom out"}, [view] { view->zoom(1 / kZoomPerKey); });
  addAxisViews(window, menu);
  addFollowSwitch(window, menu);
  menu->addSeparator();
  bar.add(menu, {"theme", "Switch &Theme", "theme", {"Ctrl+T"}, "Dark or light theme"}, [view] {
    const bool light = currentTheme() == Theme::Dark;
    applyTheme(light ? Theme::Light : Theme::Dark);
    QSettings{}.setValue("theme", light ? "light" : "dark");
    view->update();
  });
}

}  // namespace fluxarium::gui
