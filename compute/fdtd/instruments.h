#pragma once

#include "compute/device/buffer.h"
#include "compute/fdtd/waveform.h"
#include "compute/fdtd/wiring.h"
#include "compute/io/series.h"

namespace fluxarium::fdtd {

/// The sources and probes of a run. Signals are worked out on the host, in double precision, a batch of steps ahead;
/// readings come back a batch at a time.
class Instruments {
public:
  explicit Instruments(Executor& executor);

  void connect(const Setup& setup, const Media& media);
  const std::vector<Site>& sites() const { return wiring_.sites; }

  /// The longest batch whose kicks and readings fit in a few megabytes.
  int longestBatch() const;
  /// Readies the `steps` steps that follow `stepsDone`.
  Batch beginBatch(const Setup& setup, const std::vector<Oscillator>& oscillators, std::int64_t stepsDone, int steps);
  /// Waits for the batch and appends its rows.
  void endBatch(const Setup& setup, const Batch& batch, std::int64_t stepsDone, Samples& samples) const;

private:
  Executor* executor_;
  Wiring wiring_;
  Buffer<int> firstKickTerm_;
  Buffer<Term> kickTerms_;
  Buffer<float> signals_;
  Buffer<float> kicks_;
  Buffer<SiteReading> readings_;
};

}  // namespace fluxarium::fdtd
