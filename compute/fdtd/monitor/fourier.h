#pragma once

#include <complex>

#include "compute/fdtd/engine.h"
#include "compute/fdtd/monitor/monitor_kernels.h"
#include "compute/fdtd/monitor/plan.h"

namespace fluxarium::fdtd {

using Complex = std::complex<double>;
using Phasors = std::vector<Complex>;
using Engines = std::vector<std::unique_ptr<Engine>>;

/// The fields at one frequency, as they would be if the first source were cos(w t) times its amplitude. Phasors vary as
/// exp(-i w t).
struct Spectrum {
  double frequency = 0;
  std::vector<Phasors> watches;  ///< By watch and entry.
  Phasors line;                  ///< IncidentLine::fields, of a sole plane wave.
};

/// Turns a Fourier sum into a phasor.
struct ReadOut {
  Complex ofSum;
  Complex ofConjugate;

  Complex operator()(Complex sum) const { return ofSum * sum + ofConjugate * std::conj(sum); }
};

/// One monitor's running Fourier transforms, on the device that has the fields. Under a pulse they take in the whole
/// run. Under a sine they forget within a few periods, and so follow the steady state.
class FourierSums {
public:
  FourierSums(Executor& executor, const Setup& setup, const Monitor& monitor, const Grid& grid);

  /// E is at `time`, and the sample before was `interval` earlier.
  void sample(const Engines& engines, double time, double interval);

  const std::vector<Watch>& watches() const { return watches_; }
  Spectrum spectrum(std::size_t frequency) const;
  /// Of some entries of the first watch, all of which are of that component.
  Phasors read(std::size_t frequency, std::size_t first, std::size_t count, Component component) const;
  ReadOut readOut(std::size_t frequency, Component component) const;
  /// Those of the first watch, in the executor's memory.
  const Phasor* sums() const { return sums_.front().data(); }

  void save(const std::string& prefix, Freezer& freezer) const;
  /// Throws InputError unless restore would succeed.
  void require(const std::string& prefix, const State& state) const;
  void restore(const std::string& prefix, const State& state);

private:
  void append(std::size_t watch, std::size_t frequency, std::size_t first, std::size_t count, Component component,
              Phasors& phasors) const;

  Executor* executor_;
  std::vector<double> frequencies_;
  double timeStep_;
  bool isPulsed_;
  std::vector<Watch> watches_;
  std::vector<Buffer<WatchedCells>> boxes_;
  std::vector<Buffer<Phasor>> sums_;
  Buffer<Phasor> turns_;
  std::size_t lineValues_ = 0;
  /// For each frequency: the sums of the weights, of exp(2 i w t), of the first source's signal, and of the line's
  /// fields.
  Phasors hostSums_;
};

}  // namespace fluxarium::fdtd
