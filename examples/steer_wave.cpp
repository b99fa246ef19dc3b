// Runs a built-in scene, doubles its source's current on the way, and reads the probe before and after.
#include <fluxarium/simulation.h>

#include <algorithm>
#include <iomanip>
#include <iostream>

namespace {

using fluxarium::api::Simulation;

/// Lets the wave settle, and then watches it for a few periods.
double amplitudeOf(Simulation& simulation) {
  simulation.runUntil(simulation.time() + 12e-9);
  simulation.clearSeries();
  simulation.runUntil(simulation.time() + 3e-9);
  const std::vector<double>& readings = simulation.series().at("receiver");
  return *std::max_element(readings.begin(), readings.end());
}

}  // namespace

int main() try {
  Simulation simulation{"line_source", {"source.antenna.frequency=1 GHz"}};
  const double before = amplitudeOf(simulation);
  simulation.set("source.antenna.amplitude", "2 A");
  const double after = amplitudeOf(simulation);

  std::cout << std::fixed << std::setprecision(0) << before << " V/m, and then " << std::setprecision(1)
            << after / before << " times that\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
