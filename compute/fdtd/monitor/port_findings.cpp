#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <numeric>

#include "compute/fdtd/monitor/findings.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

/// By the port that the wave leaves by, and then the one that is driven. As is usual for circuits, these phasors vary
/// as exp(+j w t).
using Matrix = std::vector<std::vector<Complex>>;

/// Behind its resistance, a driven port sends in half its source's voltage; the rest of any port's is on its way out.
Matrix matrixOf(const Inquiry& inquiry, const Spectrum& spectrum) {
  const std::vector<Source>& ports = inquiry.setup.sources;
  const Domain& domain = inquiry.setup.domain;
  // The resistance sees the mean of E before and after a step.
  const double averaging = std::cos(std::numbers::pi * spectrum.frequency * domain.timeStep());
  Matrix matrix(ports.size(), std::vector<Complex>(ports.size()));
  for (std::size_t driven = 0; driven < ports.size(); ++driven) {
    auto edge = spectrum.watches[driven].begin();
    for (std::size_t port = 0; port < ports.size(); ++port) {
      const auto end = edge + static_cast<std::ptrdiff_t>(inquiry.sums.watches()[driven].patches[port].size());
      const Complex voltage = -ports[port].heading() * domain.cell * averaging * std::accumulate(edge, end, Complex{});
      matrix[port][driven] = std::conj(2.0 * voltage / ports.front().amplitude - (port == driven ? 1.0 : 0.0));
      edge = end;
    }
  }
  return matrix;
}

/// Version 1 of the format, which lists two ports by columns and more by rows, at most four to a line.
std::string touchstoneOf(const Inquiry& inquiry, const std::vector<Matrix>& matrices) {
  const std::vector<Source>& ports = inquiry.setup.sources;
  std::string text = "! Fluxarium\n";
  for (std::size_t port = 0; port < ports.size(); ++port) {
    text += fmt::format("! Port[{}] = {}\n", port + 1, ports[port].name);
  }
  text += fmt::format("# Hz S RI R {:.12g}\n", ports.front().resistance);
  for (std::size_t index = 0; index < matrices.size(); ++index) {
    text += fmt::format("{:.12g}", inquiry.monitor.frequencies[index]);
    for (std::size_t entry = 0; entry < ports.size() * ports.size(); ++entry) {
      const std::size_t row = entry / ports.size();
      const std::size_t column = entry % ports.size();
      const Complex value = ports.size() == 2 ? matrices[index][column][row] : matrices[index][row][column];
      const bool startsLine = ports.size() > 2 && entry > 0 && column % 4 == 0;
      text += fmt::format("{} {:.9g} {:.9g}", startsLine ? "\n" : "", value.real(), value.imag());
    }
    text += '\n';
  }
  return text;
}

}  // namespace

Finding findScatteringParameters(const Inquiry& inquiry) {
  const std::vector<Source>& ports = inquiry.setup.sources;
  const std::vector<double>& frequencies = inquiry.monitor.frequencies;
  const auto nameAt = [&](std::size_t entry) {
    return fmt::format("{}{}{}", entry % ports.size() + 1, ports.size() > 9 ? "_" : "", entry / ports.size() + 1);
  };
  Finding finding{{.name = inquiry.monitor.name, .header = {"frequency"}}, {1}};
  Result& result = finding.result;
  for (std::size_t entry = 0; entry < ports.size() * ports.size(); ++entry) {
    result.header.insert(result.header.end(), {"s" + nameAt(entry) + "_db", "s" + nameAt(entry) + "_deg"});
  }
  result.header.insert(result.header.end(), {"resistance", "reactance"});

  std::vector<Matrix> matrices;
  for (std::size_t index = 0; index < frequencies.size(); ++index) {
    const Matrix& matrix = matrices.emplace_back(matrixOf(inquiry, inquiry.sums.spectrum(index)));
    std::vector<double>& row = result.rows.emplace_back(1, frequencies[index]);
    for (std::size_t entry = 0; entry < ports.size() * ports.size(); ++entry) {
      const Complex value = matrix[entry % ports.size()][entry / ports.size()];
      row.insert(row.end(), {decibelsOf(std::norm(value)), std::arg(value) * 180 / std::numbers::pi});
      finding.gauge.insert(finding.gauge.end(), {value.real(), value.imag()});
    }
    const Complex impedance = ports.front().resistance * (1.0 + matrix[0][0]) / (1.0 - matrix[0][0]);
    row.insert(row.end(), {impedance.real(), impedance.imag()});
  }
  result.extension = fmt::format(".s{}p", ports.size());
  result.text = touchstoneOf(inquiry, matrices);

  ResultPlot levels{frequencies.size() == 1 ? ResultPlot::Style::Points : ResultPlot::Style::Curves,
                    {"Frequency", "Hz"},
                    {"S-parameters", "dB"},
                    frequencies};
  ResultPlot impedance = levels;
  for (std::size_t port = 0; port < ports.size(); ++port) {
    levels.curves.push_back({"S" + nameAt(port), result.column("s" + nameAt(port) + "_db")});
  }
  const std::vector<double>& match = levels.curves.front().values;
  const auto best = std::ranges::min_element(match);
  result.figures = {{"best_match_db", *best}, {"best_match_frequency", frequencies[best - match.begin()]}};
  levels.curves.front().headline =
      fmt::format("{:.1f} dB at {}", *best, formatQuantity(frequencies[best - match.begin()], "Hz"));
  impedance.y = {"Impedance", "ohm"};
  impedance.curves = {{"resistance", result.column("resistance")}, {"reactance", result.column("reactance")}};
  result.plots = {levels, impedance};
  return finding;
}

}  // namespace fluxarium::fdtd
