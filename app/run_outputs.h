#pragma once

#include "app/options.h"
#include "compute/io/series_file.h"
#include "compute/run/runner.h"
#include "render/capture.h"

namespace fluxarium {

/// The files that `fluxarium run` writes. One that fails is reported and does not cost the others.
class RunOutputs {
public:
  /// Throws InputError if any of them could not be written, before there is a run to lose.
  RunOutputs(const Options& options, ScenePtr scene, Backend backend);

  /// The scene has started and not yet stepped. Throws InputError if the solver cannot write its own results.
  void begin(Runner& runner, const std::vector<Column>& columns);
  void append(const Samples& samples);
  /// Prints a note, and keeps a warning for the summary.
  void tell(const Note& note);
  /// Whether outputs were asked for and all have failed, so that there is no point in going on.
  bool allLost();
  /// The run itself has gone wrong; the summary will say so.
  void noteFailure(std::string message) { failure_ = std::move(message); }
  /// Takes no more frames, so that the solver need not wait for any.
  void stopRecording();
  /// Completes the recording and the series, which need no simulation.
  void finishStreams();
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

  const Options* options_;
  ScenePtr scene_;
  Backend backend_;
  std::shared_ptr<void> qt_;
  std::unique_ptr<render::Capture> recording_;
  std::unique_ptr<render::GlContext> screenshotContext_;
  std::optional<SeriesFile> series_;
  std::optional<render::Transfer> transfer_;
  std::map<std::string, double> figures_;
  std::vector<std::string> warnings_;
  std::optional<std::string> failure_;
  bool anyFailed_ = false;
};

}  // namespace fluxarium
