#include "app/commands.h"
#include "app/common.h"
#include "compute/run/start.h"
#include "compute/saved/saved_run.h"
#include "compute/scene/progress.h"
#include "compute/sweep/sweep_table.h"
#include "gui/files/autosave_record.h"
#include "gui/launch.h"
#include "gui/plots/sweep_window.h"

namespace fluxarium {
namespace {

std::string inputName(const Options& options) {
  return options.input.empty() ? std::string{kFirstScene} : options.input;
}

gui::Input openRun(const Options& options) {
  SavedRun run = openSavedAndWarn(options);
  const bool isEdited = !options.replay && !options.assignments.empty();
  const ScenePtr edited = isEdited ? withLiveAssignments(run.checkpoint, options.assignments) : nullptr;
  gui::Input input = gui::inputOf(std::move(run), options.input, options.replay);
  input.toRun = edited ? edited : input.toRun;
  return input;
}

void openInput(const Options& options, gui::LaunchOptions& launch) {
  const std::string name = inputName(options);
  if (isSavedRun(name)) {
    gui::takeUp(openRun(options), launch);
  } else if (gui::isAutosave(name)) {
    if (!options.assignments.empty()) {
      throw InputError("--set cannot change an autosave; recover it, and then edit it in the window");
    }
    gui::takeUp(gui::readAutosave(name), launch);
  } else {
    launch.scene = openAndWarn(name, options);
    launch.builtIn = isBuiltInScene(name);
  }
}

}  // namespace

gui::LaunchOptions launchOptionsFor(const Options& options) {
  gui::LaunchOptions launch{.showGallery = options.input.empty(),
                            .goal = options.goal,
                            .screenshot = options.screenshot,
                            .record = options.record,
                            .recordEvery = options.recordEvery,
                            .fps = options.fps,
                            .save = options.save};
  if (options.canvas) {
    launch.size = gui::PictureSize{options.canvas->width, options.canvas->height};
  }
  if (!options.save.empty()) {
    requireSavable(options.save);
  }
  openInput(options, launch);
  validatePictures(options);

  reportProgress("Choosing the back end");
  const BackendChoice backend = announceBackend(options);
  launch.executor = backend.executor;
  launch.backendNote = backend.note;
  launch.backendWarning = backend.warning;
  // The window keeps the GPU for the scenes that are opened later, even if this one has no use for it.
  const bool mayUseBoth = !options.backend && backend.executor->backend() == Backend::Cuda;
  launch.cpu = mayUseBoth ? makeCpuExecutor(options.threads) : nullptr;
  const std::string reasonForCpu = launch.cpu ? launch.scene->model->reasonForCpu() : std::string{};
  if (!reasonForCpu.empty()) {
    fmt::print(stderr, "This scene runs on the CPU: {}.\n", reasonForCpu);
  }
  requireMemory(*launch.scene, reasonForCpu.empty() ? *launch.executor : *launch.cpu, {.watched = true});
  return launch;
}

int windowCommand(const Options& options) {
  const std::string name = inputName(options);
  if (const auto table = sweep::sweepTableOf(name); table && !isBuiltInScene(name)) {
    return gui::runSweepWindow(*table);
  }
  if (isBuiltInScene(name)) {
    return gui::runWindow(launchOptionsFor(options));  // It is quick, and a window that came first would only flash.
  }
  return gui::runWindow(name, [options] { return launchOptionsFor(options); });
}

}  // namespace fluxarium
