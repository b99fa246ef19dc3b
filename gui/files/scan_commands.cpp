#include "gui/files/scan_commands.h"

#include <QDir>
#include <QMenu>
#include <QStandardPaths>

#include <future>

#include "compute/io/atomic_file.h"
#include "compute/run/simulation.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "gui/command_bar.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/pictures/captures.h"
#include "gui/plots/probe_plot.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

namespace fs = std::filesystem;

bool makesScan(const Scene& scene) {
  try {
    scene.model->requireExportFormat(fs::path{"map"}.replace_extension(kScanExtension));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

fs::path freshFolder(const Scene& scene) {
  const QString stem = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + '/' + stemFor(scene);
  QString name = stem;
  for (int copy = 2; QFile::exists(name); ++copy) {
    name = stem + '-' + QString::number(copy);
  }
  return toPath(name);
}

/// Returns the scene's file.
fs::path writeSceneBeside(const fs::path& map, const ScanUse& use, const std::string& title) {
  fs::path scene = map.parent_path() / fs::path{use.name}.replace_extension(".toml");
  try {
    writeAtomically(scene, use.write(surveyOf(readScan(map), map.filename(), title)));
  } catch (const InputError&) {
    std::error_code ignored;
    fs::remove(map, ignored);
    fs::remove(map.parent_path(), ignored);
    throw;
  }
  return scene;
}

void simulateInScan(MainWindow& window, const ScanUse& use) {
  if (!window.files().mayDiscard()) {
    return;
  }
  Session* session = &window.session();
  const fs::path map = freshFolder(*session->scene()) / fs::path{"map"}.replace_extension(kScanExtension);
  // If the worker drops the task unrun, the broken promise ends the wait.
  auto task = std::make_shared<std::packaged_task<void(Simulation&)>>([map](Simulation& simulation) {
    fs::create_directories(map.parent_path());
    simulation.exportTo(map);
  });
  const std::shared_future<void> exported = task->get_future();
  session->runner().inspect([task = std::move(task)](Simulation& simulation) { (*task)(simulation); });
  window.parts().plot->chores().start(
      [=, title = "“" + session->scene()->title + "”"](const std::stop_token&) -> Chores::Finish {
        exported.get();
        return [session, scene = writeSceneBeside(map, use, title)] {
          session->open(scene.string());
          emit session->exported("Saved the map and its new scene in " + fromPath(scene.parent_path()));
        };
      },
      [session](const QString& cause) { emit session->exportFailed("No scene was made: " + cause); });
}

}  // namespace

void addScanCommands(MainWindow& window, QMenu* menu) {
  QMenu* uses = menu->addMenu("Simulate in This &Map");
  std::vector<Notices::Button> offers;
  for (const ScanUse& use : scanUses()) {
    const auto simulate = [&window, use] { simulateInScan(window, use); };
    window.commands().add(uses, {"scan-" + toQt(use.name), toQt(use.label), {}, {}, "Make a new scene of the map"},
                          simulate);
    offers.push_back({toQt(use.label), simulate});
  }
  Session* session = &window.session();
  const auto update = [session, uses, offers, notices = &window.notices(), isOffered = std::make_shared<bool>()] {
    const bool isMap = session->scene() && session->isAlive() && makesScan(*session->scene());
    uses->setEnabled(isMap);
    for (QAction* action : uses->actions()) {
      action->setEnabled(isMap);
    }
    if (const bool isFinished = isMap && session->isAtEnd(); std::exchange(*isOffered, isFinished) != isFinished) {
      notices->post(Notices::Topic::Scan, Notices::Tone::Hint, isFinished ? "The map is finished. Simulate in it:" : "",
                    offers);
    }
  };
  QObject::connect(session, &Session::changed, uses, update);
  QObject::connect(session, &Session::runningChanged, uses, update);
}

}  // namespace fluxarium::gui
