#include "app/common.h"

#include "compute/scene/units.h"
#include "render/image_file.h"
#include "render/video_writer.h"

namespace fluxarium {

BackendChoice announceBackend(const Options& options, const std::string& reasonForCpu) {
  try {
    const bool prefersCpu = !options.backend && !reasonForCpu.empty();
    BackendChoice choice = chooseBackend(prefersCpu ? Backend::Cpu : options.backend, options.threads);
    if (prefersCpu) {
      choice.note = fmt::format("{}: {}.", choice.note.substr(0, choice.note.find(':')), reasonForCpu);
    }
    if (!choice.warning.empty()) {
      fmt::print(stderr, "warning: {}\n", choice.warning);
    }
    fmt::print(stderr, "{}\n", choice.note);
    return choice;
  } catch (const DeviceError& error) {
    throw InputError(fmt::format("--backend cuda: {}", error.what()));
  }
}

std::string formatTime(const Solver& solver, double seconds, int digits) {
  return formatQuantityIn(seconds, "s", solver.timeUnit == "s" ? "" : solver.timeUnit, digits);
}

ScenePtr openAndWarn(const std::string& input, const Options& options) {
  ScenePtr scene = openScene(input, options.assignments);
  // A run that keeps to a schedule takes long steps, and ends one only where its scene says.
  if (options.goal && options.goal->until != Goal{}.until && scene->model->endTime()) {
    scene = scene->with({{"run.until", Value{options.goal->until}}});
  }
  for (const std::string& warning : scene->warnings) {
    fmt::print(stderr, "warning: {}\n", warning);
  }
  return scene;
}

void makeOutFolder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw InputError(fmt::format("--out {}: cannot make this folder: {}", folder.string(), error.message()));
  }
}

void validatePictures(const Options& options) {
  if (!options.screenshot.empty()) {
    render::validateImagePath(options.screenshot);
  }
  if (!options.record.empty()) {
    render::validateVideo({options.record, static_cast<double>(options.fps)});
  }
}

}  // namespace fluxarium
