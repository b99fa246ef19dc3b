#include "app/commands.h"
#include "app/common.h"
#include "compute/run/start.h"
#include "gui/launch.h"

namespace fluxarium {

int windowCommand(const Options& options) {
  const std::string input = options.input.empty() ? std::string{kFirstScene} : options.input;
  const ScenePtr scene = openAndWarn(input, options);
  validatePictures(options);
  const BackendChoice backend = announceBackend(options);
  // The window keeps the GPU for the scenes that are opened later, even if this one has no use for it.
  const bool mayUseBoth = !options.backend && backend.executor->backend() == Backend::Cuda;
  const std::shared_ptr<Executor> cpu = mayUseBoth ? makeCpuExecutor(options.threads) : nullptr;
  const std::string reasonForCpu = cpu ? scene->model->reasonForCpu() : std::string{};
  if (!reasonForCpu.empty()) {
    fmt::print(stderr, "This scene runs on the CPU: {}.\n", reasonForCpu);
  }
  requireMemory(*scene, reasonForCpu.empty() ? *backend.executor : *cpu, {.watched = true});

  gui::LaunchOptions launch{.scene = scene,
                            .builtIn = isBuiltInScene(input),
                            .showGallery = options.input.empty(),
                            .executor = backend.executor,
                            .cpu = cpu,
                            .backendNote = backend.note,
                            .backendWarning = backend.warning,
                            .goal = options.goal,
                            .screenshot = options.screenshot,
                            .record = options.record,
                            .recordEvery = options.recordEvery,
                            .fps = options.fps};
  if (options.canvas) {
    launch.size = gui::PictureSize{options.canvas->width, options.canvas->height};
  }
  return gui::runWindow(launch);
}

}  // namespace fluxarium
