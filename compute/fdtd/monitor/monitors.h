#pragma once

#include "compute/device/for_each_item.h"
#include "compute/fdtd/monitor/findings.h"

namespace fluxarium::fdtd {

/// In proportion to that of the fields, as if all were vacuum.
double energyOf(Reducer& reducer, const Layout& layout, const float* fields);

/// The monitors of a run, and the watch on its fields' dying away. The setup must outlive it.
class Monitors {
public:
  /// They start from nothing at step `since`.
  Monitors(Executor& executor, const Setup& setup, const Engines& engines, std::int64_t since);

  /// Takes up a setup with the same sources and monitors.
  void adopt(const Setup& setup) { setup_ = &setup; }

  /// The most steps that may follow `step` before sample must be called.
  std::int64_t stepsToSample(std::int64_t step) const;
  /// Follows every batch. `readings` are the first engine's probes' in its last step.
  void sample(std::int64_t step, std::span<const float> readings);

  /// The energy in the fields over the most that there has been, once the pulses are over; before that, 1.
  double remainder() const { return fading_.remainder; }
  bool haveDiedAway() const { return setup_->decay && remainder() <= *setup_->decay; }
  Results results(bool complete) const;
  /// Those of the first monitor of a field; null if there is none.
  const FourierSums* fieldSums() const;

  void save(Freezer& freezer) const;
  /// Throws InputError unless restore would succeed.
  void require(const State& state) const;
  void restore(const State& state);

private:
  struct Running {
    std::optional<FourierSums> sums;
    std::vector<float> traces;   ///< Of resonances.
    std::vector<double> older;   ///< Finding::gauge at the last mark but one,
    std::vector<double> recent;  ///< and at the last.
  };

  struct Fading {
    std::int64_t since = 0;
    std::int64_t nextMark = 0;
    double peakEnergy = 0;
    double remainder = 1;
  };

  bool isIdle() const { return setup_->monitors.empty() && !setup_->decay; }
  /// When the last pulse is over, or the last sine has swollen.
  double settlingTime() const;
  void weighEnergy(double time);
  void mark();
  Finding find(std::size_t index, bool complete) const;
  std::string doubtAbout(const Running& running, const std::vector<double>& gauge) const;

  const Setup* setup_;
  const Engines* engines_;
  int samplingSteps_ = 1;
  int weighingSteps_ = 1;
  Reducer reducer_;
  std::vector<Running> running_;
  Fading fading_;
};

}  // namespace fluxarium::fdtd
