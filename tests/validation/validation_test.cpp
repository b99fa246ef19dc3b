#include <algorithm>
#include <numbers>
#include <sstream>

#include "compute/fdtd/matter/material.h"
#include "compute/fdtd/validation/exact.h"
#include "compute/run/solver.h"
#include "compute/run/start.h"
#include "compute/solvers.h"
#include "tests/support/files.h"
#include "tests/support/reference_data.h"

namespace fluxarium {
namespace {

using CaseOnBackend = std::tuple<std::string, Backend>;

std::vector<ValidationCase> allCases() {
  std::vector<ValidationCase> cases;
  for (const Solver* solver : solvers()) {
    std::ranges::copy(solver->validationCases(), std::back_inserter(cases));
  }
  return cases;
}

std::vector<std::string> caseNames() {
  std::vector<std::string> names;
  std::ranges::transform(allCases(), std::back_inserter(names), &ValidationCase::name);
  return names;
}

std::string testName(const testing::TestParamInfo<CaseOnBackend>& info) {
  std::string name = std::get<std::string>(info.param);
  std::ranges::replace(name, '-', '_');
  return name.append("_").append(backendName(std::get<Backend>(info.param)));
}

class Validation : public testing::TestWithParam<CaseOnBackend> {
protected:
  void SetUp() override {
    const std::vector<ValidationCase> cases = allCases();
    case_ = *std::ranges::find(cases, std::get<std::string>(GetParam()), &ValidationCase::name);
    try {
      executor_ = std::get<Backend>(GetParam()) == Backend::Cuda ? makeCudaExecutor() : makeCpuExecutor();
    } catch (const DeviceError& error) {
      GTEST_SKIP() << error.what();
    }
    if (case_.needsData) {
      test::skipWithoutReferenceData();
    }
  }

  ValidationCase case_;
  std::shared_ptr<Executor> executor_;
};

INSTANTIATE_TEST_SUITE_P(Of, Validation,
                         testing::Combine(testing::ValuesIn(caseNames()), testing::Values(Backend::Cpu, Backend::Cuda)),
                         testName);

TEST_P(Validation, MeetsItsKnownAnswers) {
  const Findings findings = case_.run({.executor = *executor_, .coarse = true, .dataFolder = referenceFolder()});
  EXPECT_FALSE(findings.checks.empty());
  for (const Check& check : findings.checks) {
    EXPECT_TRUE(check.passed()) << check.name << ": expected " << check.expected << " within " << check.tolerance
                                << ", got " << check.got;
  }
  for (const Chart& chart : findings.charts) {
    EXPECT_EQ(chart.header.size(), chart.columns.size()) << chart.name;
    EXPECT_GT(chart.columns.at(0).size(), 1U) << chart.name;
  }
}

TEST(BenchCases, AllTimeThemselvesOrHaveScenesThatCanBeRead) {
  for (const Solver* solver : solvers()) {
    for (const BenchCase& each : solver->benchCases()) {
      EXPECT_EQ(each.scene.empty(), each.timeOnData != nullptr) << each.name;
      if (!each.scene.empty()) {
        EXPECT_EQ(readScene(Document::parse(each.scene, each.name))->solver, solver) << each.name;
      }
    }
  }
}

TEST(Check, FailsOutsideItsToleranceAndOnNan) {
  EXPECT_TRUE((Check{.expected = 4, .got = 3.6, .tolerance = 0.5}).passed());
  EXPECT_FALSE((Check{.expected = 4, .got = 3.4, .tolerance = 0.5}).passed());
  EXPECT_FALSE((Check{.expected = 4, .got = 4.6, .tolerance = 0.5}).passed());
  EXPECT_TRUE((Check{.expected = -80, .got = -88, .rule = Check::Rule::AtMost}).passed());
  EXPECT_FALSE((Check{.expected = -80, .got = -79, .rule = Check::Rule::AtMost}).passed());
  EXPECT_FALSE((Check{.expected = -80, .got = std::nan(""), .rule = Check::Rule::AtMost}).passed());
}

/// The numbers of each row that begins with `prefix`, less that and the header.
std::vector<std::vector<double>> readRows(const std::string& name, const std::string& prefix = {}) {
  std::istringstream file{test::readFile(referenceFolder() / name)};
  std::vector<std::vector<double>> rows;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    if (line.starts_with(prefix)) {
      std::ranges::replace(line, ',', ' ');
      std::istringstream fields{line.substr(prefix.size())};
      rows.emplace_back(std::istream_iterator<double>{fields}, std::istream_iterator<double>{});
    }
  }
  return rows;
}

// `fluxarium validate` works its answers out, so that it needs no files. These tie them to the published tables.
using ExactAnswers = test::WithReferenceData;

TEST_F(ExactAnswers, OfTheLineSourceAreThoseOfTheTable) {
  const auto rows = readRows("fdtd/a_line_source.csv");
  ASSERT_EQ(rows.size(), 20U);
  for (const auto& row : rows) {
    const std::complex<double> field = fdtd::lineCurrentField(1.5e9, std::hypot(row[0], row[1]));
    EXPECT_LT(std::abs(field / std::complex{row[2], row[3]} - 1.0), 1e-6);
  }
}

TEST_F(ExactAnswers, OfTheCavitiesAreThoseOfTheTable) {
  using fdtd::Polarization;
  const std::map<std::string, fdtd::Domain> boxes{
      {"2d_TM", {.cell = 0.005, .cells = {60, 38, 1}, .courant = 0.5}},
      {"2d_TE", {.cell = 0.005, .cells = {60, 38, 1}, .courant = 0.5, .polarization = Polarization::TE}},
      {"3d", {.cell = 0.0025, .cells = {40, 32, 24}, .courant = 0.5, .polarization = Polarization::Full}}};
  for (const auto& [name, domain] : boxes) {
    const auto rows = readRows("fdtd/c_pec_cavity.csv", name);
    const auto modes = fdtd::cavityModes(domain, 8);
    ASSERT_EQ(rows.size(), modes.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
      EXPECT_EQ(modes[index].halfWaves.x, rows[index][0]);
      EXPECT_NEAR(modes[index].frequency / rows[index][3], 1, 1e-9);
      EXPECT_NEAR(modes[index].gridFrequency / rows[index][4], 1, 1e-9);
    }
  }
}

/// Against one column of a table, whose first holds the argument.
void expectColumn(const std::string& table, std::size_t column, const std::function<double(double)>& exact) {
  const auto rows = readRows("fdtd/" + table);
  ASSERT_GT(rows.size(), 10U);
  for (const auto& row : rows) {
    EXPECT_NEAR(exact(row[0]), row.at(column), 1e-5 * row.at(column) + 1e-12) << table << ' ' << row[0];
  }
}

TEST_F(ExactAnswers, OfSlabsCylindersAndTheSphereAreThoseOfTheTables) {
  using fdtd::Polarization;
  expectColumn("b_dielectric_slab.csv", 1, [](double f) { return fdtd::slabShares(4, 0.05, f).reflection; });
  const fdtd::Material drude{.permittivity = 4, .poles = {fdtd::Pole::drude(2200e12, 20e12)}};
  const fdtd::Material lorentz{.permittivity = 2.25, .poles = {fdtd::Pole::lorentz(1, 600e12, 60e12)}};
  expectColumn("g_dispersive_slabs.csv", 2,
               [&](double f) { return fdtd::slabShares(drude.permittivityAt(f), 30e-9, f).transmission; });
  expectColumn("g_dispersive_slabs.csv", 3,
               [&](double f) { return fdtd::slabShares(lorentz.permittivityAt(f), 200e-9, f).reflection; });
  for (const std::size_t column : {1, 2}) {
    const fdtd::Scatterer rod{column == 1 ? Polarization::TM : Polarization::TE, 0.1, 3};
    expectColumn("d_cylinder_total.csv", column, [&](double f) { return rod.crossSection(f); });
    expectColumn("d_cylinder_bistatic.csv", column,
                 [&](double degrees) { return rod.width(1.5e9, degrees * std::numbers::pi / 180); });
  }
  const fdtd::Scatterer ball{Polarization::Full, 0.05, 3};
  expectColumn("h_sphere.csv", 1, [&](double f) { return ball.crossSection(f); });
  expectColumn("h_sphere.csv", 2, [&](double f) { return ball.backscatter(f); });
}

using FoundingScene = test::WithReferenceData;

TEST_F(FoundingScene, RunsAsWrittenAndItsReceiverSeesTheHankelAmplitude) {
  const ScenePtr scene = openScene(referenceFolder() / "../scenes/line_source.toml");
  const auto executor = makeCpuExecutor();
  Samples samples;
  startSimulation(*scene, *executor)->advance({.until = scene->until.value()}, samples, {});
  ASSERT_EQ(samples.values.size(), 2998U);
  const float amplitude = *std::max_element(samples.values.end() - 400, samples.values.end());
  EXPECT_NEAR(amplitude / std::abs(fdtd::lineCurrentField(1.5e9, 1)), 1, 0.02);
}

}  // namespace
}  // namespace fluxarium
