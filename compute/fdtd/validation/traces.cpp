// The cases that are read from probes and from ringing.

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "compute/fdtd/drive/waveform.h"
#include "compute/fdtd/validation/exact.h"
#include "compute/fdtd/validation/experiment.h"
#include "compute/io/table_file.h"

namespace fluxarium::fdtd {
namespace {

using std::numbers::pi;

struct FieldError {
  double magnitudePercent = 0;
  double phaseDegrees = 0;
};

FieldError lineSourceError(const Experiment& run) {
  constexpr double kFrequency = 1.5e9;
  const auto turn = [](double time) { return std::polar(1.0, 2 * pi * kFrequency * time); };
  const std::vector<Probe>& probes = run.setup.probes;
  std::complex<double> current;
  std::vector<std::complex<double>> fields(probes.size());
  for (std::size_t row = 0; row < run.samples.times.size(); ++row) {
    const double middle = run.samples.times[row] - 0.5 * run.setup.domain.timeStep();
    current += signalOf(run.setup.sources.front(), {}, 0, middle) * turn(middle);
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
      fields[probe] += 1.0 * run.samples.values[row * probes.size() + probe] * turn(run.samples.times[row]);
    }
  }
  FieldError worst;
  for (std::size_t probe = 0; probe < probes.size(); ++probe) {
    const auto ratio = fields[probe] / current / lineCurrentField(kFrequency, glm::length(probes[probe].at));
    worst = {worse(worst.magnitudePercent, 100 * std::abs(std::abs(ratio) - 1)),
             worse(worst.phaseDegrees, std::abs(std::arg(ratio)) * 180 / pi)};
  }
  return worst;
}

/// Modes are paired in order, not by nearness, so that one too few or too many fails.
void checkCavity(const std::string& name, const Experiment& run, Findings& findings) {
  constexpr int kModes = 8;
  std::vector<double> found = run.column("modes", "frequency");
  found.resize(kModes, std::nan(""));
  Chart chart{name, {"exact", "grid", "ours"}, {{}, {}, found}};
  double worst = 0;
  double worstOnGrid = 0;
  for (std::size_t index = 0; const CavityMode& mode : cavityModes(run.setup.domain, kModes)) {
    worst = worse(worst, std::abs(found[index] / mode.frequency - 1));
    worstOnGrid = worse(worstOnGrid, std::abs(found[index++] / mode.gridFrequency - 1));
    chart.columns[0].push_back(mode.frequency);
    chart.columns[1].push_back(mode.gridFrequency);
  }
  findings.checks.push_back({name + ": against the box's modes", "%", 0, 100 * worst, 0.2});
  findings.checks.push_back({name + ": against the grid's own", "ppm", 0, 1e6 * worstOnGrid, 50});
  findings.charts.push_back(std::move(chart));
}

/// The worst errors in frequency and in Q, in per cent. The ring has other modes too, so the nearest is taken.
std::pair<double, double> ringErrors(const Experiment& run, const Table& exact) {
  const std::vector<std::vector<double>>& modes = run.results.named("modes").rows;
  std::pair worst{modes.empty() ? std::nan("") : 0, 0.0};
  for (std::size_t row = 0; row < exact.columns.at(1).size() && !modes.empty(); ++row) {
    const double frequency = exact.columns[1][row];
    const auto nearest = std::ranges::min(modes, {}, [&](const auto& mode) { return std::abs(mode[0] - frequency); });
    worst = {worse(worst.first, 100 * std::abs(nearest[0] / frequency - 1)),
             worse(worst.second, 100 * std::abs(nearest[1] / exact.columns.at(2)[row] - 1))};
  }
  return worst;
}

}  // namespace

Findings lineSource(const Trial& trial) {
  const FieldError coarse = lineSourceError({trial, "line_source"});
  const FieldError fine = lineSourceError({trial, "line_source", {"domain.cell=5mm"}});
  return {{{"magnitude error, 10 mm cells", "%", 0, coarse.magnitudePercent, 2},
           {"phase error, 10 mm cells", "deg", 0, coarse.phaseDegrees, 6.5},
           {"magnitude error, 5 mm cells", "%", 0, fine.magnitudePercent, 0.5},
           {"phase error, 5 mm cells", "deg", 0, fine.phaseDegrees, 1.7},
           ofSecondOrder("magnitude error", coarse.magnitudePercent, fine.magnitudePercent, 0.5),
           ofSecondOrder("phase error", coarse.phaseDegrees, fine.phaseDegrees, 0.5)}};
}

Findings absorberEcho(const Trial& trial) {
  const std::vector<float> small = Experiment{trial, "absorber"}.samples.values;
  const std::vector<float> large =
      Experiment{trial, "absorber", {"domain.min=[-2.4,-2.4]", "domain.max=[2.4,2.4]"}}.samples.values;
  Findings findings;
  for (const std::size_t probe : {0, 1}) {
    double echo = 0;
    double peak = 0;
    for (std::size_t index = probe; index < large.size(); index += 2) {
      echo = worse(echo, std::abs(small[index] - large[index]));
      peak = worse(peak, std::abs(large[index]));
    }
    findings.checks.push_back({probe == 0 ? "echo near an edge" : "echo near a corner", "dB", -80,
                               20 * std::log10(echo / peak), 0, Check::Rule::AtMost});
  }
  return findings;
}

Findings cavities(const Trial& trial) {
  Findings findings;
  checkCavity("TM", {trial, "cavity_2d"}, findings);
  checkCavity("TE", {trial, "cavity_2d", {"domain.polarization=TE"}}, findings);
  checkCavity("3-D", {trial, "cavity_3d"}, findings);
  return findings;
}

Findings ringResonator(const Trial& trial) {
  const Table exact = readTable(trial.dataFolder / "fdtd/f_ring_resonator.csv");
  const auto coarse = ringErrors({trial, "ring"}, exact);
  const auto fine = ringErrors({trial, "ring", {"domain.cell=12.5nm", "domain.pml_cells=56"}}, exact);
  return {{{"frequency, 25 nm cells", "%", 0, coarse.first, 0.35},
           {"Q, 25 nm cells", "%", 0, coarse.second, 8},
           {"frequency, 12.5 nm cells", "%", 0, fine.first, 0.1},
           {"Q, 12.5 nm cells", "%", 0, fine.second, 3},
           ofSecondOrder("frequency", coarse.first, fine.first)}};
}

}  // namespace fluxarium::fdtd
