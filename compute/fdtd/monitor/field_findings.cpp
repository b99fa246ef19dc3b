#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "compute/fdtd/monitor/findings.h"
#include "compute/fdtd/monitor/resonances.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

std::string axisName(int axis) {
  return {"xyz"[axis]};
}

/// Along the patch's longest side, through its middle.
void plotAcross(const Inquiry& inquiry, const Patch& patch, Finding& finding) {
  const Domain& domain = inquiry.setup.domain;
  const std::array counts{patch.count.x, patch.count.y, patch.count.z};
  const auto axis = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
  const std::array<std::size_t, 3> strides{1, static_cast<std::size_t>(counts[0]),
                                           static_cast<std::size_t>(counts[0]) * counts[1]};
  glm::ivec3 start = patch.count / 2;
  start[axis] = 0;
  const std::size_t stride = strides.at(axis);
  const Phasors line = inquiry.sums.read(0, start.x + start.y * strides[1] + start.z * strides[2],
                                         (counts.at(axis) - 1) * stride + 1, patch.component);
  const std::string name{nameOf(patch.component)};
  ResultPlot amplitude{.style = line.size() == 1 ? ResultPlot::Style::Points : ResultPlot::Style::Curves,
                       .x = {axisName(axis), "m"},
                       .y = {"Amplitude", std::string{unitOf(patch.component)}},
                       .curves = {{name}}};
  ResultPlot phase = amplitude;
  phase.y = {"Phase", "rad"};
  for (int index = 0; index < counts.at(axis); ++index) {
    const Complex value = line[index * stride];
    amplitude.places.push_back(domain.origin[axis] +
                               (patch.first[axis] + index + domain.offsetOf(patch.component)[axis]) * domain.cell);
    amplitude.curves.front().values.push_back(std::abs(value));
    phase.curves.front().values.push_back(std::arg(value));
    finding.gauge.insert(finding.gauge.end(), {value.real(), value.imag()});
  }
  phase.places = amplitude.places;
  amplitude.curves.front().headline = "at " + formatQuantity(inquiry.monitor.frequencies.front(), "Hz");
  finding.result.plots = {amplitude, phase};
}

/// Several components find one mode, each with its own error. The strongest is believed.
std::vector<Resonance> merged(const std::vector<std::vector<Resonance>>& byComponent, double resolution) {
  std::vector<Resonance> all;
  for (const std::vector<Resonance>& own : byComponent) {
    all.insert(all.end(), own.begin(), own.end());
  }
  std::ranges::sort(all, std::greater{}, &Resonance::amplitude);
  constexpr double kFaintest = 1e-4;
  constexpr double kLeastQuality = 2;
  std::vector<Resonance> modes;
  for (const Resonance& found : all) {
    const auto same = std::ranges::find_if(
        modes, [&](const Resonance& mode) { return std::abs(mode.frequency - found.frequency) < resolution; });
    if (same != modes.end()) {
      same->amplitude = std::hypot(same->amplitude, found.amplitude);
    } else if (found.quality >= kLeastQuality &&
               (modes.empty() || found.amplitude > kFaintest * modes.front().amplitude)) {
      modes.push_back(found);
    }
  }
  std::ranges::sort(modes, {}, &Resonance::frequency);
  return modes;
}

}  // namespace

Finding findField(const Inquiry& inquiry) {
  const Domain& domain = inquiry.setup.domain;
  const Patch& patch = inquiry.sums.watches().front().patches.front();
  Finding finding{{.name = inquiry.monitor.name}};
  plotAcross(inquiry, patch, finding);
  if (!inquiry.complete) {
    return finding;
  }
  Result& result = finding.result;
  for (int axis = 0; axis < domain.dimensions(); ++axis) {
    result.header.push_back(axisName(axis));
  }
  result.header.insert(result.header.end(), {"amplitude", "phase_deg"});
  const Sheet cells{.first = patch.first, .count = patch.count};
  const Phasors values = inquiry.sums.read(0, 0, patch.size(), patch.component);
  for (std::size_t index = 0; index < values.size(); ++index) {
    const glm::dvec3 point = domain.worldFromCells(glm::dvec3{cells.cell(index)} + domain.offsetOf(patch.component));
    std::vector<double>& row = result.rows.emplace_back();
    for (int axis = 0; axis < domain.dimensions(); ++axis) {
      row.push_back(std::abs(point[axis]) < 1e-9 * domain.cell ? 0 : point[axis]);
    }
    row.insert(row.end(), {std::abs(values[index]), std::arg(values[index]) / kDegree});
  }
  return finding;
}

Result findModes(const Setup& setup, const Monitor& monitor, std::span<const float> traces, double interval,
                 bool complete) {
  constexpr double kFewestPeriods = 10;
  const std::vector<Component> components = ringingComponentsOf(setup.domain);
  const std::size_t samples = traces.size() / components.size();
  const double length = static_cast<double>(samples) * interval;
  std::vector<std::vector<Resonance>> byComponent;
  for (std::size_t component = 0; component < components.size(); ++component) {
    std::vector<double> trace(samples);
    for (std::size_t sample = 0; sample < samples; ++sample) {
      trace[sample] = traces[sample * components.size() + component];
    }
    byComponent.push_back(findResonances(trace, interval, monitor.band, complete ? 200 : 100));
  }
  Result result{.name = monitor.name, .header = {"frequency", "q", "amplitude"}};
  for (const Resonance& mode : merged(byComponent, 0.02 / length)) {
    result.rows.push_back({mode.frequency, mode.quality, mode.amplitude});
  }
  const std::string count = fmt::format("{} mode{}", result.rows.size(), result.rows.size() == 1 ? "" : "s");
  const auto plotOf = [&](const std::string& column, const ResultPlot::Quantity& quantity,
                          const std::string& headline) {
    return ResultPlot{ResultPlot::Style::Points,
                      {"Frequency", "Hz"},
                      quantity,
                      result.column("frequency"),
                      {{monitor.name, result.column(column), headline}}};
  };
  result.plots = {plotOf("q", {"Q", ""}, count),
                  plotOf("amplitude", {"Amplitude", std::string{unitOf(components.front())}}, {})};
  if (length * monitor.band.max < kFewestPeriods) {
    result.doubt = fmt::format("the fields have rung for under {} periods since the pulse", kFewestPeriods);
  } else if (result.rows.empty()) {
    result.doubt = "no resonance in its band can be told from the ringing so far";
  }
  return result;
}

}  // namespace fluxarium::fdtd
