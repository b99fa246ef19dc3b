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
  if (const std::optional<double> until = untilToImpose(*scene, options)) {
    scene = scene->with({{"run.until", Value{*until}}});
  }
  printWarnings(scene->warnings);
  return scene;
}

std::optional<double> untilToImpose(const Scene& scene, const Options& options) {
  const bool matters = options.goal && options.goal->until != Goal{}.until && scene.model->endTime();
  return matters ? std::optional{options.goal->until} : std::nullopt;
}

SavedRun openSavedAndWarn(const Options& options) {
  SavedRun run = readSavedRun(options.input);
  if (options.replay) {
    run.checkpoint.course = withAssignments(std::move(run.checkpoint.course), options.assignments);
  }
  printWarnings(run.warnings);
  return run;
}

void printWarnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    fmt::print(stderr, "warning: {}\n", warning);
  }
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
