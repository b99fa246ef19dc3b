#pragma once

#include <fluxarium/device.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace fluxarium::api {

/// Columns of numbers, by name.
using Table = std::map<std::string, std::vector<double>>;

/// A run of any solver, as `fluxarium run` would make it. One thread uses it at a time. Failures throw
/// std::runtime_error, with the message that the program would print.
class Simulation {
public:
  /// `input` is a scene file, the name of a built-in scene, a deck, a recording's folder or a .bt. Each of `settings`
  /// is "KEY=VALUE", as after --set. With no `threads`, OpenMP chooses.
  explicit Simulation(const std::string& input, const std::vector<std::string>& settings = {},
                      Device device = Device::Auto, int threads = 0);
  ~Simulation();
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;

  // Each of these stops early at the end of a recording or a schedule.

  void step(std::int64_t steps = 1);
  /// To the first step that reaches that time, in seconds.
  void runUntil(double time);
  /// To the scene's own end.
  void run();

  /// Changes a key, such as "source.antenna.frequency" to "2 GHz". Returns false if the key is not live, and the run
  /// has started again from time zero. If it throws, nothing has changed.
  bool set(const std::string& key, const std::string& value);
  /// The value of a key that holds one number, in SI units.
  double number(const std::string& key) const;

  std::int64_t steps() const;
  /// In seconds.
  double time() const;
  bool hasEnded() const;
  /// Cuda or Cpu.
  Device device() const;

  /// The columns of series.csv so far, with "time" in seconds. A probe reads NaN for the time that it was not there.
  const Table& series() const;
  /// Frees that memory; later readings are kept as before.
  void clearSeries();
  /// The columns that a monitor's own CSV file would have.
  Table monitor(const std::string& name);
  /// The solver's and the monitors' numbers in summary.json.
  std::map<std::string, double> figures();
  /// The scene's, and those of the run so far.
  std::vector<std::string> warnings() const;
  /// As --export does.
  void exportTo(const std::string& path) const;

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fluxarium::api
