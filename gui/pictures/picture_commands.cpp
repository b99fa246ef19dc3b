#include "gui/pictures/picture_commands.h"

#include <QMenu>

#include "gui/command_bar.h"
#include "gui/main_window.h"
#include "gui/pictures/captures.h"
#include "gui/pictures/picture_dialogs.h"
#include "gui/pictures/viewpoint_dialog.h"
#include "gui/pictures/viewpoints.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr std::size_t kNumberedViewpoints = 9;

void addViewpointMenu(MainWindow& window, Viewpoints* viewpoints) {
  CommandBar& bar = window.commands();
  QMenu* view = bar.menu(CommandBar::Menu::View);
  auto* menu = new QMenu{"&Viewpoints", view};
  const QList<QAction*> others = view->actions();
  const auto separator = std::ranges::find_if(others, &QAction::isSeparator);
  view->insertMenu(separator != others.end() ? *separator : nullptr, menu);

  bar.add(menu, {"saveViewpoint", "&Save This View", {}, {"Ctrl+B"}, "Save the view as a viewpoint"},
          [viewpoints] { viewpoints->saveView(); });
  bar.add(menu, {"viewpoints", "&Edit Viewpoints…", {}, {"Ctrl+Shift+B"}, "Viewpoints and key frames"},
          [&window, viewpoints] { openViewpointDialog(window, *viewpoints); });
  menu->addSeparator();
  Session* session = &window.session();
  for (std::size_t index = 0; index < kNumberedViewpoints; ++index) {
    const QString number = QString::number(index + 1);
    QAction* action = bar.add(menu, {"viewpoint" + number, {}, {}, {"Alt+" + number}, "Go to viewpoint " + number},
                              [=] { viewpoints->goTo(Viewpoint{session->scene()->picture->viewpoints.at(index)}); });
    action->setVisible(false);
    QObject::connect(session, &Session::changed, action, [=] {
      const std::vector<Viewpoint>& all = session->scene()->picture->viewpoints;
      action->setVisible(index < all.size());
      action->setText(index < all.size() ? toQt(all[index].name).replace('&', "&&") : "Viewpoint " + number);
    });
  }
}

}  // namespace

void addPictureCommands(MainWindow& window) {
  CommandBar& bar = window.commands();
  QMenu* menu = bar.menu(CommandBar::Menu::Capture);
  Captures* captures = &window.captures();
  auto* viewpoints = new Viewpoints{window};
  addViewpointMenu(window, viewpoints);
  bar.add(menu, {"screenshot", "&Screenshot", "camera", {"F12"}, "Save a screenshot"},
          [captures] { captures->quickScreenshot(); });
  bar.add(menu, {"screenshotAs", "Screenshot &As…", {}, {"Shift+F12"}, "Screenshot, with a choice of size and style"},
          [&window, viewpoints] { openScreenshotDialog(window, *viewpoints); });
  bar.add(menu, {"copy", "&Copy Picture", "copy", {"Ctrl+Shift+C"}, "Copy the picture"},
          [captures] { captures->screenshot({}); });
  menu->addSeparator();
  QAction* record = bar.add(menu, {"record", "&Record", "record", {"F9"}, "Start or stop recording"}, [captures] {
    captures->isRecording() ? captures->stopRecording() : captures->quickRecord();
  });
  QAction* recordAs = bar.add(menu, {"recordAs", "R&ecord As…", {}, {"Shift+F9"}, "Record with other settings"},
                              [&window, viewpoints] { openRecordingDialog(window, *viewpoints); });
  QObject::connect(captures, &Captures::recordingChanged, record, [=] {
    const bool recording = captures->isRecording();
    record->setText(recording ? "Stop &Recording" : "&Record");
    record->setIcon(recording ? icon("stop", QPalette::BrightText) : icon("record"));
    recordAs->setEnabled(!recording);
  });
}

}  // namespace fluxarium::gui
