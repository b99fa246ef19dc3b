// The cases that are read from monitors of power and of the far field.

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "compute/fdtd/validation/exact.h"
#include "compute/fdtd/validation/experiment.h"
#include "compute/io/table_file.h"

namespace fluxarium::fdtd {
namespace {

using Curve = std::vector<double>;

enum class Measure { Absolute, PercentOfEach, PercentOfPeak };

template <class Exact>
Curve curveOf(const Curve& places, const Exact& exact) {
  Curve values(places.size());
  std::ranges::transform(places, values.begin(), exact);
  return values;
}

/// Also adds the curves to the charts.
double worstError(const std::string& name, const Curve& places, const Curve& exact, const Curve& ours, Measure measure,
                  Findings& findings) {
  findings.charts.push_back({name, {"place", "reference", "ours"}, {places, exact, ours}});
  double worst = 0;
  for (std::size_t index = 0; index < exact.size(); ++index) {
    const double whole = measure == Measure::PercentOfEach ? exact[index] : std::ranges::max(exact);
    worst = worse(worst, std::abs(ours.at(index) - exact[index]) * (measure == Measure::Absolute ? 1 : 100 / whole));
  }
  return worst;
}

std::string chartName(const std::string& what, const Experiment& run) {
  return fmt::format("{}-{}", what, run.setup.domain.cells.x);
}

/// The same scene with cells of half the size, and its faces again midway between nodes.
Experiment finerSlab(const Trial& trial, std::string_view scene, const Domain& coarse) {
  const Box3 box = coarse.bounds();
  return {
      trial,
      scene,
      {fmt::format("domain.cell={}", coarse.cell / 2), fmt::format("domain.min=[{}, 0]", box.min.x + coarse.cell / 4),
       fmt::format("domain.max=[{}, {}]", box.max.x + coarse.cell / 4, box.max.y), "domain.pml_cells=40"}};
}

struct SlabCase {
  std::string name;
  std::string_view scene;
  std::array<double, 2> limits;
  double thickness;
  std::function<std::complex<double>(double frequency)> permittivity;
};

void checkSlab(const Trial& trial, const SlabCase& slab, Findings& findings) {
  const Experiment coarse{trial, slab.scene};
  const Experiment fine = finerSlab(trial, slab.scene, coarse.setup.domain);
  std::vector<double> errors;
  double imbalance = 0;
  for (const Experiment* run : {&coarse, &fine}) {
    const Curve frequencies = run->column("back", "frequency");
    const auto exact = [&](double SlabShares::*share) {
      return curveOf(frequencies, [&](double f) { return slabShares(slab.permittivity(f), slab.thickness, f).*share; });
    };
    const Curve reflection = run->column("back", "reflection");
    const Curve transmission = run->column("through", "transmission");
    const double error = worse(worstError(chartName(slab.name + "-R", *run), frequencies,
                                          exact(&SlabShares::reflection), reflection, Measure::Absolute, findings),
                               worstError(chartName(slab.name + "-T", *run), frequencies,
                                          exact(&SlabShares::transmission), transmission, Measure::Absolute, findings));
    findings.checks.push_back({slab.name + ": R and T, " + run->cells(), "", 0, error, slab.limits.at(errors.size())});
    errors.push_back(error);
    for (std::size_t index = 0; index < frequencies.size(); ++index) {
      imbalance = worse(imbalance, std::abs(reflection[index] + transmission[index] - 1));
    }
  }
  findings.checks.push_back(ofSecondOrder(slab.name + ": error", errors[0], errors[1]));
  if (coarse.setup.objects.front().material.isClear()) {
    findings.checks.push_back({slab.name + ": R + T - 1", "", 0, imbalance, 1e-3});
  }
}

double crossSectionError(const std::string& name, const Experiment& run, const Scatterer& body, Findings& findings) {
  const Curve frequencies = run.column("total", "frequency");
  return worstError(chartName(name, run), frequencies,
                    curveOf(frequencies, [&](double f) { return body.crossSection(f); }),
                    run.column("total", "scattering"), Measure::PercentOfEach, findings);
}

}  // namespace

Findings dielectricSlab(const Trial& trial) {
  Findings findings;
  checkSlab(trial, {"slab", "slab", {0.012, 0.003}, 0.05, [](double) { return 4.0; }}, findings);
  return findings;
}

Findings dispersiveSlabs(const Trial& trial) {
  using Complex = std::complex<double>;
  const auto drude = [](double f) { return 4.0 - 2200e12 * 2200e12 / Complex{f * f, f * 20e12}; };
  const auto lorentz = [](double f) { return 2.25 + 600e12 * 600e12 / Complex{600e12 * 600e12 - f * f, -f * 60e12}; };
  Findings findings;
  checkSlab(trial, {"Drude", "drude_slab", {0.002, 0.0005}, 30e-9, drude}, findings);
  checkSlab(trial, {"Lorentz", "lorentz_slab", {0.002, 0.0005}, 200e-9, lorentz}, findings);
  return findings;
}

Findings waveguideBend(const Trial& trial) {
  std::vector<Curve> reference = readTable(trial.dataFolder / "fdtd/e_waveguide_bend.csv").columns;
  for (Curve& column : reference) {
    std::ranges::reverse(column);
  }
  const Curve frequencies = curveOf(reference.at(0), [](double wavelength) { return kSpeedOfLight / wavelength; });
  std::vector<std::string> assignments;
  for (const char* monitor : {"back", "through", "in", "out"}) {
    assignments.push_back(fmt::format("monitor.{}.frequencies=[{}]", monitor, fmt::join(frequencies, ",")));
  }
  const Experiment run{trial, "bend", assignments};
  Curve flux = run.column("out", "power");
  std::ranges::transform(flux, run.column("in", "power"), flux.begin(), std::divides{});
  Findings findings;
  const double ofMode =
      worstError("T_mode", frequencies, reference.at(1), run.column("through", "mode"), Measure::Absolute, findings);
  const double ofFlux = worstError("T_flux", frequencies, reference.at(3), flux, Measure::Absolute, findings);
  const double reflected =
      worstError("R_mode", frequencies, Curve(flux.size()), run.column("back", "mode"), Measure::Absolute, findings);
  findings.charts.back().columns[1] = reference.at(2);
  findings.checks = {{"transmission of the mode, 20 nm cells", "", 0, ofMode, 0.01},
                     {"transmission of all power", "", 0, ofFlux, 0.01},
                     {"reflection of the mode", "", 0.002, reflected, 0, Check::Rule::AtMost}};
  return findings;
}

Findings cylinder(const Trial& trial) {
  constexpr std::array kTotalLimits{6.0, 1.6};
  constexpr std::array kBistaticLimits{2.5, 0.7};
  Findings findings;
  for (const auto& [name, polarization] : {std::pair{std::string{"TM"}, Polarization::TM}, {"TE", Polarization::TE}}) {
    const Scatterer body{polarization, 0.1, 3};
    std::array<double, 2> totals{};
    for (const int halvings : {0, 1}) {
      const Experiment run{trial,
                           "cylinder",
                           {"domain.polarization=" + name, fmt::format("domain.cell={}mm", 5.0 / (1 + halvings)),
                            fmt::format("domain.pml_cells={}", 20 * (1 + halvings))}};
      const Curve angles = run.column("bistatic", "angle_deg");
      const Curve exact =
          curveOf(angles, [&](double angle) { return body.width(1.5e9, angle * std::numbers::pi / 180); });
      const double bistatic = worstError(chartName(name + "-bistatic", run), angles, exact,
                                         run.column("bistatic", "cross_section"), Measure::PercentOfPeak, findings);
      totals.at(halvings) = crossSectionError(name + "-total", run, body, findings);
      findings.checks.push_back(
          {name + ": total width, " + run.cells(), "%", 0, totals.at(halvings), kTotalLimits.at(halvings)});
      findings.checks.push_back(
          {name + ": bistatic width, " + run.cells(), "%", 0, bistatic, kBistaticLimits.at(halvings)});
    }
    findings.checks.push_back(ofSecondOrder(name + ": total width", totals[0], totals[1]));
  }
  return findings;
}

Findings sphere(const Trial& trial) {
  constexpr std::array kTotalLimits{2.5, 0.8};
  constexpr std::array kBackLimits{14.0, 3.5};
  const Scatterer body{Polarization::Full, 0.05, 3};
  Findings findings;
  std::array<double, 2> totals{};
  for (int halvings = 0; halvings < (trial.coarse ? 1 : 2); ++halvings) {
    const Experiment run{trial,
                         "sphere",
                         {fmt::format("domain.cell={}mm", 5.0 / (1 + halvings)),
                          fmt::format("domain.pml_cells={}", 8 * (1 + halvings))}};
    Curve frequencies;
    Curve echoes;
    for (const Curve& row : run.results.named("bistatic").rows) {
      if (row[1] == 90 && row[2] == 180) {
        frequencies.push_back(row.front());
        echoes.push_back(row.back());
      }
    }
    const double back = worstError(chartName("backscatter", run), frequencies,
                                   curveOf(frequencies, [&](double f) { return body.backscatter(f); }), echoes,
                                   Measure::PercentOfPeak, findings);
    totals.at(halvings) = crossSectionError("total", run, body, findings);
    findings.checks.push_back(
        {"cross-section, " + run.cells(), "%", 0, totals.at(halvings), kTotalLimits.at(halvings)});
    findings.checks.push_back(
        {"backscatter, " + run.cells(), "%", 0, echoes.empty() ? std::nan("") : back, kBackLimits.at(halvings)});
  }
  if (!trial.coarse) {
    findings.checks.push_back(ofSecondOrder("cross-section", totals[0], totals[1]));
  }
  return findings;
}

Findings dipole(const Trial& trial) {
  const Experiment run{trial, "dipole"};
  return {{{"directivity", "dBi", 2.15, run.results.named("pattern").figures.at("directivity_dbi"), 0.15}}};
}

}  // namespace fluxarium::fdtd
