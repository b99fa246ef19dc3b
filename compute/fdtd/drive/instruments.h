#pragma once

#include "compute/fdtd/drive/incident_line.h"
#include "compute/fdtd/drive/waveform.h"
#include "compute/fdtd/drive/wiring.h"
#include "compute/run/state.h"

namespace fluxarium::fdtd {

/// The sources and probes of a run. Signals are worked out on the host, in double precision, a batch of steps ahead;
/// readings come back a batch at a time. Every call is given the setup that was last connected.
class Instruments {
public:
  Instruments(Executor& executor, const Setup& setup);

  /// Carries the sources' phases and the plane waves over to another setup, which must then be connected.
  void retune(const Setup& before, const Setup& after, double time);
  void connect(const Setup& setup, const Coefficients& coefficients);
  const std::vector<Site>& sites() const { return wiring_.sites; }
  const std::vector<Oscillator>& oscillators() const { return oscillators_; }
  /// One for each plane wave.
  const std::vector<IncidentLine>& lines() const { return lines_; }

  /// The longest batch whose kicks and readings fit in a few megabytes.
  int longestBatch() const;
  /// Readies the `steps` steps that follow `stepsDone`.
  Batch beginBatch(const Setup& setup, std::int64_t stepsDone, int steps);
  /// The probes' values in a batch that has been taken, by probe and step.
  std::vector<float> endBatch(const Batch& batch);

  void save(const std::string& prefix, State& state) const;
  /// Throws InputError unless restore would succeed.
  void require(const std::string& prefix, const State& state) const;
  void restore(const std::string& prefix, const State& state);

private:
  struct DeviceSums {
    Buffer<int> firstTerm;
    Buffer<Term> terms;
    int count = 0;

    explicit DeviceSums(Executor& executor) : firstTerm{executor}, terms{executor} {}
    void assign(const Sums& sums);
  };

  void mix(const DeviceSums& sums, const Buffer<float>& from, Buffer<float>& to, int steps) const;
  std::vector<float> signalsOf(const Setup& setup, std::int64_t stepsDone, int steps);

  Executor* executor_;
  std::vector<Oscillator> oscillators_;  ///< By source.
  std::vector<IncidentLine> lines_;
  Wiring wiring_;  ///< Less its sums.
  DeviceSums kickSums_;
  DeviceSums probeSums_;
  Buffer<float> signals_;
  Buffer<float> kicks_;
  Buffer<float> readings_;
  Buffer<float> values_;
};

}  // namespace fluxarium::fdtd
