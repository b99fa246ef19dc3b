#include "gui/pictures/picture_commands.h"

#include <QMenu>

#include "gui/command_bar.h"
#include "gui/main_window.h"
#include "gui/pictures/captures.h"
#include "gui/pictures/picture_dialogs.h"
#include "gui/theme.h"

namespace fluxarium::gui {

void addPictureCommands(MainWindow& window) {
  CommandBar& bar = window.commands();
  QMenu* menu = bar.menu(CommandBar::Menu::Capture);
  Captures* captures = &window.captures();
  bar.add(menu, {"screenshot", "&Screenshot", "camera", {"F12"}, "Save a screenshot"},
          [captures] { captures->quickScreenshot(); });
  bar.add(menu, {"screenshotAs", "Screenshot &As…", {}, {"Shift+F12"}, "Screenshot at any size"},
          [&window, captures] { openScreenshotDialog(&window, *captures); });
  bar.add(menu, {"copy", "&Copy Picture", "copy", {"Ctrl+Shift+C"}, "Copy the picture"},
          [captures] { captures->screenshot({}); });
  menu->addSeparator();
  QAction* record = bar.add(menu, {"record", "&Record", "record", {"F9"}, "Start or stop recording"}, [captures] {
    captures->isRecording() ? captures->stopRecording() : captures->quickRecord();
  });
  QAction* recordAs = bar.add(menu, {"recordAs", "R&ecord As…", {}, {"Shift+F9"}, "Record with other settings"},
                              [&window, captures] { openRecordingDialog(&window, *captures); });
  QObject::connect(captures, &Captures::recordingChanged, record, [=] {
    const bool recording = captures->isRecording();
    record->setText(recording ? "Stop &Recording" : "&Record");
    record->setIcon(recording ? icon("stop", QPalette::BrightText) : icon("record"));
    recordAs->setEnabled(!recording);
  });
}

}  // namespace fluxarium::gui
