#include "gui/plots/plot_commands.h"

#include <QAction>
#include <QFileDialog>
#include <QMenu>

#include <array>

#include "gui/command_bar.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/plots/chart_row.h"
#include "gui/plots/line_tool.h"
#include "gui/plots/measurement_dialog.h"
#include "gui/plots/plot_bar.h"
#include "gui/plots/plot_export.h"
#include "gui/plots/probe_plot.h"
#include "gui/plots/profile_plot.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

using Mode = ProbePlot::Mode;

constexpr double kZoomPerCommand = 2;
constexpr const char* kLineHint =
    "Drag to draw the line to plot along. Shift keeps it straight; Esc puts the tool down.";

/// By the window's own switch, which then shows the truth.
void reveal(MainWindow& window) {
  if (window.parts().plot->isHidden()) {
    window.commands().findChild<QAction*>("plot")->trigger();
  }
}

/// `isOn` is asked whenever the plot changes.
QAction* addSwitch(MainWindow& window, const CommandBar::Command& command, const std::function<void()>& effect,
                   const std::function<bool()>& isOn) {
  CommandBar& bar = window.commands();
  QAction* action = bar.add(bar.menu(CommandBar::Menu::Plot), command, [&window, effect] {
    effect();
    reveal(window);
  });
  action->setCheckable(true);
  action->setIconVisibleInMenu(false);
  const auto show = [action, isOn] { action->setChecked(isOn()); };
  QObject::connect(action, &QAction::triggered, window.parts().plot, show);
  QObject::connect(window.parts().plot, &ProbePlot::changed, action, show);
  show();
  return action;
}

void addModes(MainWindow& window) {
  ProbePlot* plot = window.parts().plot;
  const std::array<std::pair<Mode, CommandBar::Command>, 4> modes{
      {{Mode::Time, {"plotTime", "&Time", "curve", {}, "Plot the probes against time"}},
       {Mode::Spectrum, {"plotSpectrum", "&Spectrum", "spectrum", {}, "Plot the spectrum of the time in view"}},
       {Mode::Profile, {"plotProfile", "&Profile", "profile", {}, "Plot the field along a line in the view"}},
       {Mode::Monitors, {"plotMonitors", "&Monitors", "monitor", {}, "Plot what the monitors have found so far"}}}};
  for (const auto& [mode, command] : modes) {
    addSwitch(
        window, command, [plot, wanted = mode] { plot->setMode(wanted); },
        [plot, wanted = mode] { return plot->mode() == wanted; });
  }
  auto* monitors = window.commands().findChild<QAction*>("plotMonitors");
  monitors->setVisible(false);
  QObject::connect(plot, &ProbePlot::changed, monitors, [=] { monitors->setVisible(plot->hasMonitors()); });
}

void addLineTool(MainWindow& window) {
  CommandBar& bar = window.commands();
  ProbePlot* plot = window.parts().plot;
  Viewport* view = &window.viewport();
  auto* tool = new LineTool{*view};
  QAction* action = bar.add(bar.menu(CommandBar::Menu::Plot),
                            {"line", "Draw a &Line", "line", Qt::Key_L, "Draw a line to plot the field along"}, [] {});
  action->setIconText("Line");
  bar.addTool(action);
  QObject::connect(action, &QAction::toggled, tool, [&window, plot, tool](bool inHand) {
    tool->setInHand(inHand);
    tool->update();
    if (inHand) {
      plot->setMode(Mode::Profile);
      reveal(window);
      window.notices().post(Notices::Topic::Plot, Notices::Tone::Hint, kLineHint);
    } else if (window.notices().text(Notices::Topic::Plot) == kLineHint) {
      window.notices().dismiss(Notices::Topic::Plot);
    }
  });
  QObject::connect(tool, &LineTool::drawn, action, [action] { action->setChecked(false); });
  QObject::connect(plot, &ProbePlot::changed, tool, [plot, tool, action] {
    tool->setActive(plot->mode() == Mode::Profile);
    action->setChecked(action->isChecked() && plot->mode() == Mode::Profile);
  });
  QObject::connect(plot, &ProbePlot::subjectChanged, tool, &LineTool::forgetLine);
  QObject::connect(view, &Viewport::frameChanged, plot, [plot, view] {
    if (view->frame()->profile) {
      plot->setProfile(profilePlotOf(*view->frame()));
    }
  });
}

void addZooming(MainWindow& window) {
  CommandBar& bar = window.commands();
  QMenu* menu = bar.menu(CommandBar::Menu::Plot);
  ChartRow* row = &window.parts().plot->row();
  const auto changing = [row](const std::function<void(Zoom&)>& change) {
    return [row, change] {
      Zoom zoom = row->zoom();
      change(zoom);
      row->setZoom(zoom);
    };
  };
  addSwitch(window,
            {"plotFollow", "&Follow the Run", "fit", {}, "Undo the plot's zoom and follow the run; or hold it still"},
            changing([row](Zoom& zoom) {
              if (zoom.isFollowing() && !row->charts().empty()) {
                zoom.range = row->charts().front().x.range;
              } else {
                zoom.follow();
              }
            }),
            [row] { return row->zoom().isFollowing(); });
  bar.add(menu, {"plotWhole", "Show &Everything", {}, {}, "Plot the whole of the run"}, changing([](Zoom& zoom) {
            zoom = {zoom.logX, zoom.logY, true};
          }));
  bar.add(menu, {"plotZoomIn", "Zoom &In", {}, {}, "Zoom into the plot"}, [row] { row->zoomBy(kZoomPerCommand); });
  bar.add(menu, {"plotZoomOut", "Zoom &Out", {}, {}, "Zoom out of the plot"},
          [row] { row->zoomBy(1 / kZoomPerCommand); });
  addSwitch(window, {"plotLogX", "Logarithmic &X Axis", {}, {"Ctrl+Shift+L"}, "Logarithmic axis along the plot"},
            changing([](Zoom& zoom) { zoom.logX = !zoom.logX; }), [row] { return row->zoom().logX; });
  addSwitch(window, {"plotLogY", "Logarithmic &Y Axis", {}, {"Ctrl+L"}, "Logarithmic axis of the plot's values"},
            changing([](Zoom& zoom) {
              zoom.logY = !zoom.logY;
              zoom.values.clear();
            }),
            [row] { return row->zoom().logY; });
  for (const auto& [input, effect] : {std::pair{"Wheel, + -", "Zoom the plot"},
                                      {"Ctrl+wheel, Up, Down", "Zoom its values"},
                                      {"Drag", "Zoom to a box"},
                                      {"Right drag, Left, Right", "Pan it"},
                                      {"Shift+Left, Right", "Move its cursor"},
                                      {"Double click, 0", "Follow the run again"}}) {
    bar.addGesture({"Plot", input, effect});
  }
}

/// Puts an entry for each thing that the curves are compared with after the first `kept` of `menu`.
void listCompared(QMenu* menu, qsizetype kept, ProbePlot* plot) {
  qDeleteAll(menu->actions().sliced(kept));
  const auto entry = [](QString name) { return "Remove “" + name.replace('&', "&&") + "”"; };
  menu->addSeparator();
  for (const EarlierRun& run : plot->history().earlier()) {
    menu->addAction(entry(run.name), plot, [plot, number = run.number] { plot->forgetRun(number); });
  }
  for (const Measurement& each : plot->measurements()) {
    menu->addAction(entry(each.name), plot, [plot, number = each.number] { plot->removeMeasurement(number); });
  }
}

QMenu* addComparing(MainWindow& window) {
  CommandBar& bar = window.commands();
  ProbePlot* plot = window.parts().plot;
  QMenu* menu = bar.menu(CommandBar::Menu::Plot)->addMenu(icon("compare"), "&Compare");
  menu->setObjectName("compareMenu");
  menu->menuAction()->setToolTip("Lay your own measurements over a curve, or clear earlier runs");
  bar.add(menu, {"addMeasurements", "Add &Measurements…", "open", {}, "Lay a CSV file of measurements over a curve"},
          [&window] {
            const QString file = QFileDialog::getOpenFileName(&window, "Add Measurements", window.files().folder(),
                                                              "Tables (*.csv *.tsv *.txt *.dat);;All files (*)");
            if (!file.isEmpty()) {
              reveal(window);
              openMeasurements(window, toPath(file));
            }
          });
  QAction* clear = bar.add(
      menu, {"clearEarlier", "&Clear Earlier Runs", {}, {}, "Take earlier runs and branches off the plot"}, [plot] {
        while (!plot->history().earlier().empty()) {
          plot->forgetRun(plot->history().earlier().back().number);
        }
      });
  clear->setEnabled(false);
  QObject::connect(plot, &ProbePlot::changed, clear, [=] { clear->setEnabled(!plot->history().earlier().empty()); });
  QObject::connect(menu, &QMenu::aboutToShow, plot,
                   [=, kept = menu->actions().size()] { listCompared(menu, kept, plot); });
  QObject::connect(plot, &ProbePlot::tableDropped, menu, [&window](const QString& file, std::size_t chart) {
    openMeasurements(window, toPath(file), chart);
  });
  return menu;
}

}  // namespace

void addPlotCommands(MainWindow& window) {
  CommandBar& bar = window.commands();
  QMenu* menu = bar.menu(CommandBar::Menu::Plot);
  addModes(window);
  addLineTool(window);
  menu->addSeparator();
  addZooming(window);
  menu->addSeparator();
  QMenu* compare = addComparing(window);
  bar.add(menu, {"exportPlot", "Expo&rt Plot…", "export", {}, "Export what is plotted as CSV, PNG or SVG"},
          [&window] { openPlotExport(window); });
  bar.add(menu, {"exportCurves", "Export C&urves…", {}, {"Ctrl+Shift+E"}, "Export the curves so far"},
          [&window] { openCurvesExport(window); });
  window.parts().plot->setBar(new PlotBar{*window.parts().plot, bar, compare});
}

}  // namespace fluxarium::gui
