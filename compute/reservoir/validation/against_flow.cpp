#include "compute/reservoir/validation/against_flow.h"

#include <algorithm>
#include <cmath>

#include "compute/reservoir/validation/deck_run.h"
#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {
namespace {

constexpr double kHydrocarbonTolerance = 0.5;
constexpr double kWaterTolerance = 1.5;
constexpr double kPressureTolerance = 1.5;
/// Less water than this for each volume of oil, or gas than this, is rounding error in a phase that does not flow.
constexpr double kTrace = 1e-6;

/// Flow's files leave out a vector that is zero throughout.
Chart curvesOf(const Table& ours, const Table& flow, const std::string& name) {
  const std::vector<double>& days = ours.columns.front();
  const auto columnOf = [&](const Table& table, const std::string& wanted) {
    const std::vector<double>* found = findColumn(table, wanted);
    std::vector<double> column = found != nullptr ? *found : std::vector<double>{};
    column.resize(days.size());
    return column;
  };
  const auto isSameDay = [](double a, double b) { return std::abs(a - b) <= 1e-5 * a; };
  if (!std::ranges::equal(days, columnOf(flow, "TIME"), isSameDay)) {
    throw InputError("Flow's results do not have the deck's report times");
  }
  return {.name = name,
          .header = {"day", "fluxarium", "flow"},
          .columns = {days, columnOf(ours, name), columnOf(flow, name)}};
}

/// The largest gap, over the peak of Flow's curve.
Check curveCheck(const Chart& curves) {
  double gap = 0;
  double peak = 0;
  for (std::size_t row = 0; row < curves.columns[0].size(); ++row) {
    gap = worseOf(gap, curves.columns[1][row] - curves.columns[2][row]);
    peak = worseOf(peak, curves.columns[2][row]);
  }
  return {.name = curves.name + ", largest gap",
          .unit = "%",
          .got = gap == 0 ? 0 : 100 * gap / peak,
          .tolerance = kPressureTolerance};
}

}  // namespace

Findings compareField(const Table& ours, const Table& flow) {
  Findings findings;
  const double trace = kTrace * curvesOf(ours, flow, "FOPT").columns[2].back();
  for (const std::string name : {"FOPT", "FGPT", "FWPT"}) {
    Chart curves = curvesOf(ours, flow, name);
    const double got = curves.columns[1].back();
    const double expected = curves.columns[2].back();
    if (got <= trace && expected <= trace) {
      continue;
    }
    findings.checks.push_back({.name = name + ", error at the end",
                               .unit = "%",
                               .got = 100 * (got / expected - 1),
                               .tolerance = name == "FWPT" ? kWaterTolerance : kHydrocarbonTolerance});
    findings.charts.push_back(std::move(curves));
  }
  findings.charts.push_back(curvesOf(ours, flow, "FPR"));
  findings.checks.push_back(curveCheck(findings.charts.back()));
  return findings;
}

std::vector<Check> compareWellPressures(const Table& ours, const Table& flow) {
  std::vector<Check> checks;
  for (const std::string& name : ours.header) {
    if (name.starts_with("WBHP:")) {
      checks.push_back(curveCheck(curvesOf(ours, flow, name)));
    }
  }
  return checks;
}

double strainOf(const std::vector<Check>& checks) {
  double strain = 0;
  for (const Check& check : checks) {
    strain = worseOf(strain, (check.got - check.expected) / check.tolerance);
  }
  return strain;
}

}  // namespace fluxarium::reservoir
