#include "gui/files/recovery.h"

#include <QCoreApplication>
#include <QMenu>
#include <QProcess>

#include "gui/files/autosave.h"
#include "gui/files/autosave_record.h"
#include "gui/files/run_writer.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/text.h"
#include "gui/timeline/time_text.h"

namespace fluxarium::gui {
namespace {

using Tone = Notices::Tone;
using Topic = Notices::Topic;

QString whenOf(const AutosaveEntry& entry) {
  return entry.written.toString(entry.written.date() == QDate::currentDate() ? "HH:mm" : "d MMM, HH:mm");
}

QString contentsOf(const AutosaveEntry& entry) {
  if (entry.hasEdits) {
    return entry.hasRun ? "unsaved edits and run" : "unsaved edits";
  }
  return entry.hasRun ? "run" : "scene";
}

void offerRecovery(MainWindow& window, const std::filesystem::path& except) {
  std::vector<AutosaveEntry> entries = findAutosaves();
  std::erase_if(entries, [&](const AutosaveEntry& entry) { return entry.record == except; });
  if (entries.empty()) {
    return;
  }
  const AutosaveEntry& newest = entries.front();
  QString text = QStringLiteral("Fluxarium was not closed normally. It autosaved the %1 of “%2” (%3).")
                     .arg(contentsOf(newest), newest.title, whenOf(newest));
  if (entries.size() > 1) {
    text += QStringLiteral(" File ▸ Recover has %1 more.").arg(entries.size() - 1);
  }
  const auto recover = [&window, record = newest.record] { window.files().open(fromPath(record)); };
  const auto discard = [&window, record = newest.record] {
    window.files().writer().then([record] {
      if (const auto lock = lockAutosave(record)) {  // Another window may have recovered it meanwhile.
        removeAutosave(record);
      }
    });
  };
  window.notices().post(Topic::Recovery, Tone::Warning, text,
                        {{"Recover", recover}, {"Later", [] {}}, {"Discard", discard}});
}

void addRecoverMenu(QMenu* menu, SceneFiles* files) {
  QMenu* list = menu->addMenu("Reco&ver");
  list->setObjectName("autosaves");
  QObject::connect(menu, &QMenu::aboutToShow, list, [files, list] {
    list->clear();
    for (const AutosaveEntry& entry : findAutosaves()) {
      QString text = QStringLiteral("%1: %2 (%3)").arg(entry.title, contentsOf(entry), whenOf(entry));
      list->addAction(text.replace('&', "&&"), files,
                      [files, record = entry.record] { files->open(fromPath(record)); });
    }
    list->setEnabled(!list->isEmpty());
  });
}

bool launchAgain(const LaunchOptions& options, const std::vector<std::string>& arguments) {
  if (options.launcher) {
    return options.launcher(arguments);
  }
  QStringList words;
  for (const std::string& argument : arguments) {
    words << fromPath(argument);
  }
  return QProcess::startDetached(QCoreApplication::applicationFilePath(), words);
}

void relaunch(MainWindow& window, std::optional<Backend> backend) {
  Autosave& autosave = window.files().autosave();
  std::vector<std::string> arguments{autosave.record().string()};
  if (backend) {
    arguments.insert(arguments.end(), {"--backend", std::string{backendName(*backend)}});
  }
  if (const std::filesystem::path& save = window.files().promisedRun(); !save.empty()) {
    arguments.insert(arguments.end(), {"--save", save.string()});
  }
  if (autosave.leave() && launchAgain(window.options(), arguments)) {
    window.close();
    return;
  }
  autosave.reclaim();
  window.notices().post(Topic::OutputError, Tone::Error,
                        "Fluxarium could not be started again. Save the scene, then quit and start it yourself.");
}

void offerRelaunch(MainWindow& window, const QString& cause) {
  const std::optional<Instant> at = window.files().autosave().runSavedAt();
  const QString from = at ? "from the autosave at " + timeText(*window.session().scene(), at->time) + " (step " +
                                groupDigits(at->step) + ")"
                          : "from time zero, as the run had not been autosaved yet";
  // With no second executor, the back end was either named or the only one.
  const LaunchOptions& options = window.options();
  const auto same = options.cpu ? std::nullopt : std::optional{options.executor->backend()};
  Notices& notices = window.notices();
  notices.dismiss(Topic::SceneError);
  notices.post(Topic::Fault, Tone::Error,
               "The run has stopped: " + cause + "\nRelaunch goes on " + from + ", with all your edits.",
               {{"Relaunch", [&window, same] { relaunch(window, same); }},
                {"Relaunch on CPU", [&window] { relaunch(window, Backend::Cpu); }}});
}

}  // namespace

void addRecovery(MainWindow& window, QMenu* menu) {
  Session* session = &window.session();
  Notices* notices = &window.notices();
  addRecoverMenu(menu, &window.files());
  QObject::connect(&window.files().autosave(), &Autosave::failed, notices,
                   [notices](const QString& message) { notices->post(Topic::Autosave, Tone::Warning, message); });
  QObject::connect(session, &Session::faulted, notices,
                   [&window](const QString& cause) { offerRelaunch(window, cause); });
  QObject::connect(session, &Session::started, notices, [notices] { notices->dismiss(Topic::Fault); });
  QObject::connect(session, &Session::opened, notices, [session, notices] {
    if (!session->source().autosave.empty()) {
      notices->dismiss(Topic::Recovery);
      notices->post(Topic::Output, Tone::News, "Recovered “" + toQt(session->scene()->title) + "” from its autosave.");
    }
  });
  QTimer::singleShot(0, notices, [&window, session] {
    offerRecovery(window, session->source().autosave);
    if (session->source().autosave.empty()) {
      window.files().writer().then(pruneAutosaves);
    }
  });
}

}  // namespace fluxarium::gui
