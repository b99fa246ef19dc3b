#pragma once

#include "app/export_series.h"
#include "app/run_record.h"
#include "compute/run/runner.h"
#include "render/capture.h"

namespace fluxarium {

/// Waits for `work`, and passes on what it throws. Throws std::future_error if there is no simulation.
void onWorker(Runner& runner, const std::function<void(Simulation&)>& work);

/// The files that `fluxarium run` writes. One that fails is reported and does not cost the others.
class RunOutputs {
public:
  /// Throws InputError if any of them could not be written, before there is a run to lose.
  RunOutputs(const Options& options, const RunPlan& plan, Backend backend);

  /// A scene has come into force, at the start or later.
  void adopt(ScenePtr scene, const std::vector<Column>& columns);
  /// The scene has started and not yet stepped. Throws InputError if the solver cannot write its own results.
  void begin(Runner& runner);
  void append(const Samples& samples);
  void branch(Instant at) { record_.branch(at); }
  /// When the paused runner must next be shown to exportIfDue.
  Goal nextExport() const { return exportSeries_ ? exportSeries_->next() : Goal{}; }
  void exportIfDue(Runner& runner);
  /// Prints a note, and keeps a warning for the summary.
  void tell(const Note& note);
  /// Whether outputs were asked for and all have failed, so that there is no point in going on.
  bool allLost();
  /// The run itself has gone wrong; the summary will say so.
  void noteFailure(std::string message) { failure_ = std::move(message); }
  /// Takes no more frames, so that the solver need not wait for any.
  void stopRecording();
  /// Writes the saved run, if one was asked for. `setAside` gives nothing if the state is not fit to go on from.
  void save(const Runner& runner, const std::function<std::optional<Checkpoint>()>& setAside);
  /// Completes the recording and the series, which need no simulation.
  void finishStreams(const Status& status);
  /// Writes the rest, from the paused runner.
  void writeFinalState(Runner& runner);
  void writeSummary(const Runner& runner, double wallSeconds, bool completed);

  /// Simulation::figures, once the final state has been written.
  const std::map<std::string, double>& figures() const { return figures_; }
  bool anyFailed() const { return anyFailed_ || failure_.has_value(); }

private:
  /// Reports what `write` throws, and returns whether it succeeded.
  bool attempt(const std::function<void()>& write);
  render::CaptureSettings captureSettings() const;
  void finishRecording();
  void finishMonitors(Runner& runner);
  void finishExportSeries();

  const Options* options_;
  ScenePtr scene_;
  Backend backend_;
  std::shared_ptr<void> qt_;
  std::unique_ptr<render::Capture> recording_;
  std::unique_ptr<render::GlContext> screenshotContext_;
  RunRecord record_;
  std::optional<ExportSeries> exportSeries_;
  std::optional<render::Transfer> transfer_;
  std::map<std::string, double> figures_;
  std::vector<std::string> warnings_;
  std::optional<std::string> failure_;
  bool anyFailed_ = false;
};

}  // namespace fluxarium
