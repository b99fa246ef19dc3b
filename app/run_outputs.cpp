#include "app/run_outputs.h"

#include <future>
#include <nlohmann/json.hpp>

#include "app/common.h"
#include "compute/run/results.h"

namespace fluxarium {
namespace {

void makeFolder(const std::filesystem::path& folder) {
  makeOutFolder(folder);
  requireWritable(folder / "series.csv");
  requireWritable(folder / "summary.json");
}

void requireDistinct(const Options& options) {
  std::vector<std::filesystem::path> paths = options.exports;
  paths.push_back(options.screenshot);
  paths.push_back(options.out.empty() ? "" : options.out / "series.csv");
  std::erase(paths, std::filesystem::path{});
  std::vector<std::filesystem::path> seen;
  for (const auto& path : paths) {
    const auto whole = std::filesystem::absolute(path).lexically_normal();
    if (std::ranges::find(seen, whole) != seen.end()) {
      throw InputError(fmt::format("{} is named for two outputs, and one would replace the other", path.string()));
    }
    seen.push_back(whole);
  }
}

}  // namespace

void onWorker(Runner& runner, const std::function<void(Simulation&)>& work) {
  // If the worker drops the task unrun, the broken promise ends the wait.
  auto task = std::make_shared<std::packaged_task<void(Simulation&)>>(work);
  std::future<void> done = task->get_future();
  runner.inspect([task = std::move(task)](Simulation& simulation) { (*task)(simulation); });
  done.get();
}

RunOutputs::RunOutputs(const Options& options, const RunPlan& plan, Backend backend)
    : options_{&options}, scene_{plan.scene}, backend_{backend}, record_{options, plan}, warnings_{plan.warnings} {
  requireDistinct(options);
  for (const auto& path : options.exports) {
    scene_->model->requireExportFormat(path);
  }
  if (!options.out.empty()) {
    makeFolder(options.out);
  }
  std::ranges::for_each(options.exports, requireWritable);
  if (options.exportEvery) {
    exportSeries_.emplace(options.exports, *options.exportEvery, *scene_->solver);
  }
  if (!options.save.empty()) {
    requireSavable(options.save);
    rememberInputs(*scene_);
  }
  validatePictures(options);
  if (!options.screenshot.empty() || !options.record.empty()) {
    qt_ = render::startHeadlessQt();
  }
  if (!options.screenshot.empty()) {
    screenshotContext_ = render::makeHeadlessContext(backend);
  }
}

render::CaptureSettings RunOutputs::captureSettings() const {
  return {
      .backend = backend_, .canvas = options_->canvas.value_or(render::Canvas::forCapture(1280, 720)), .scene = scene_};
}

bool RunOutputs::attempt(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const std::exception& error) {
    fmt::print(stderr, "fluxarium: {}\n", error.what());
    anyFailed_ = true;
    return false;
  }
}

void RunOutputs::adopt(ScenePtr scene, const std::vector<Column>& columns) {
  scene_ = std::move(scene);
  record_.setColumns(columns);
}

void RunOutputs::begin(Runner& runner) {
  record_.begin();
  if (!options_->out.empty()) {
    onWorker(runner, [&](Simulation& simulation) { simulation.beginResults(options_->out); });
  }
  if (!options_->record.empty()) {
    const double fps = options_->fps;
    recording_ =
        render::Capture::record(render::makeHeadlessContext(backend_), captureSettings(), {options_->record, fps});
    runner.attach(recording_->channel(), {Cadence::Mode::Every, options_->recordEvery.value_or(scene_->speed / fps)});
  }
}

void RunOutputs::append(const Samples& samples) {
  attempt([&] { record_.append(samples); });
}

void RunOutputs::exportIfDue(Runner& runner) {
  const auto write = [this](Simulation& simulation) { exportSeries_->writeIfDue(simulation); };
  if (exportSeries_ && !attempt([&] { onWorker(runner, write); })) {
    finishExportSeries();
  }
}

void RunOutputs::finishExportSeries() {
  attempt([&] { exportSeries_->finish(); });
  exportSeries_.reset();
}

void RunOutputs::save(const Runner& runner, const std::function<std::optional<Checkpoint>()>& setAside) {
  if (!options_->save.empty()) {
    attempt([&] { record_.save(runner, setAside(), backend_); });
  }
}

void RunOutputs::tell(const Note& note) {
  fmt::print(stderr, "{}{}\n", note.isWarning ? "warning: " : "", note.text);
  if (note.isWarning) {
    warnings_.push_back(note.text);
  }
}

bool RunOutputs::allLost() {
  if (recording_ && recording_->isDone()) {
    finishRecording();
  }
  return anyFailed_ && !recording_ && !record_.isWanted() && options_->exports.empty() && options_->screenshot.empty();
}

void RunOutputs::stopRecording() {
  if (recording_) {
    recording_->stop();
  }
}

void RunOutputs::finishRecording() {
  const std::unique_ptr<render::Capture> recording = std::move(recording_);
  attempt([&] {
    recording->finish();
    transfer_ = recording->transfer();
    fmt::print(stderr, "Recorded {} frames to {}\n", recording->framesWritten(), options_->record.string());
    if (const std::string note = recording->note(); !note.empty()) {
      fmt::print(stderr, "warning: {}\n", note);
    }
  });
}

void RunOutputs::finishStreams(const Status& status) {
  if (const std::optional<double> thinned = record_.thinnedUntil()) {
    tell({fmt::format("the run has too many samples to keep, so only some of those up to {} are written to {}",
                      formatTime(*scene_->solver, *thinned),
                      isSavedRun(options_->input) ? "its files" : options_->save.string())});
  }
  attempt([&] { record_.finishSeries(status); });
  if (exportSeries_) {
    finishExportSeries();
  }
  if (recording_) {
    finishRecording();
  }
}

void RunOutputs::finishMonitors(Runner& runner) {
  std::shared_ptr<const Results> results;
  onWorker(runner, [&](Simulation& simulation) { results = simulation.results(!options_->out.empty()); });
  if (!results) {
    return;
  }
  for (const Result& result : results->all) {
    if (!result.doubt.empty()) {
      tell({fmt::format("the run ended before the monitor \"{}\" converged: {}; run for longer", result.name,
                        result.doubt)});
    }
    for (const auto& [key, value] : result.figures) {
      figures_[result.name + '.' + key] = value;
    }
  }
  if (!options_->out.empty()) {
    writeResults(options_->out, *results);
  } else if (options_->exports.empty() && options_->screenshot.empty() && options_->record.empty() &&
             options_->save.empty()) {
    tell({"Give --out DIR to keep what the monitors have found.", false});
  }
}

void RunOutputs::writeFinalState(Runner& runner) {
  attempt([&] {
    onWorker(runner, [&](Simulation& simulation) {
      figures_ = simulation.figures();
      if (!options_->out.empty()) {
        simulation.finishResults();
      }
    });
  });
  attempt([&] { finishMonitors(runner); });
  for (const auto& path : options_->exports) {
    attempt([&] { onWorker(runner, [&](Simulation& simulation) { simulation.exportTo(path); }); });
  }
  if (screenshotContext_) {
    attempt([&] {
      const auto capture =
          render::Capture::screenshot(std::move(screenshotContext_), captureSettings(), options_->screenshot);
      runner.attach(capture->channel(), {Cadence::Mode::Once});
      capture->finish();
      transfer_ = capture->transfer();
      if (const std::string note = capture->note(); !note.empty()) {
        tell({note});
      }
    });
  }
  if (transfer_ && !transfer_->interop && backend_ == Backend::Cuda) {
    fmt::print(stderr, "Pictures went through host memory: {}\n", transfer_->reason);
  }
}

void RunOutputs::writeSummary(const Runner& runner, double wallSeconds, bool completed) {
  if (options_->out.empty()) {
    return;
  }
  const Status status = runner.status();
  nlohmann::ordered_json summary{{"version", FLUXARIUM_VERSION},
                                 {"title", scene_->title},
                                 {"solver", scene_->solver->name},
                                 {"backend", backendName(backend_)},
                                 {"device", runner.executor().deviceName()},
                                 {"steps", status.step},
                                 {"time", status.time},
                                 {"wall_seconds", wallSeconds},
                                 {"completed", completed},
                                 {"warnings", warnings_}};
  for (const Tally& tally : status.tallies) {
    summary[tally.key] = tally.count;
  }
  for (const auto& [key, value] : figures_) {
    summary[key] = value;
  }
  summary["units"] = nlohmann::ordered_json::object();
  for (const Column& column : record_.columns()) {
    summary["units"][column.name] = column.unit;
  }
  if (failure_) {
    summary["error"] = *failure_;
  }
  if (transfer_) {
    summary["interop"] = transfer_->interop;
  }
  attempt([&] {
    writeAtomically(options_->out / "summary.json",
                    summary.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
  });
}

}  // namespace fluxarium
