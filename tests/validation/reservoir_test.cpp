#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "compute/reservoir/deck/deck_reader.h"
#include "compute/reservoir/validation/against_flow.h"
#include "compute/reservoir/validation/deck_run.h"
#include "compute/scene/input_error.h"
#include "tests/app/program.h"
#include "tests/support/executors.h"

namespace fluxarium::reservoir {
namespace {

std::filesystem::path deckFolder() {
  return "tests/validation/decks";
}

/// Flow's results are from scripts/record_flow.
class OwnDecks : public test::OnEachExecutor {
protected:
  void expectFlowsResults(const std::string& suffix, const Numerics& numerics) const {
    int decks = 0;
    for (const auto& entry : std::filesystem::directory_iterator{deckFolder()}) {
      const std::filesystem::path& path = entry.path();
      if (path.extension() != ".DATA") {
        continue;
      }
      SCOPED_TRACE(path);
      ++decks;
      const Table flow = readTable(deckFolder() / "flow" / (path.stem().string() + suffix + ".csv"));
      const DeckRun run = runDeck(executor(), readDeck(path), numerics);
      for (const std::vector<Check>& checks : {compareField(run.summary, flow).checks,
                                               compareWellPressures(run.summary, flow),
                                               {balanceCheck(run.balanceError)}}) {
        EXPECT_FALSE(checks.empty());
        for (const Check& check : checks) {
          EXPECT_TRUE(check.passed()) << check.name << ": " << check.got << ' ' << check.unit;
        }
      }
    }
    EXPECT_GT(decks, 0);
  }
};
RUN_ON_EACH_EXECUTOR(OwnDecks);

TEST_P(OwnDecks, AgreeWithFlowWhenEachChoosesItsSteps) {
  expectFlowsResults("", {});
}

TEST_P(OwnDecks, AgreeWithFlowInStepsOfFiveDays) {
  expectFlowsResults("_fine", {.longestStep = 5 * kDay});
}

TEST(AgainstFlow, MeasuresTotalsAtOurLastReportAndPressureAtEveryOne) {
  const Table ours{{"TIME", "FOPT", "FGPT", "FWPT", "FPR"}, {{10, 20}, {9, 202}, {0, 0}, {0, 3}, {196, 100}}};
  const Table flow{{"TIME", "FPR", "FOPT"}, {{10, 20, 30}, {200, 101, 900}, {100, 200, 300}}};
  const std::vector<Check> checks = compareField(ours, flow).checks;
  ASSERT_EQ(checks.size(), 3U);
  EXPECT_NEAR(checks[0].got, 1, 1e-12);
  EXPECT_FALSE(checks[1].passed()) << "water that Flow does not produce";
  EXPECT_NEAR(checks[2].got, 2, 1e-12);
}

TEST(AgainstFlow, FailsOnNanAndRefusesOtherReportTimes) {
  const Table flow{{"TIME", "FPR"}, {{10, 20}, {200, 100}}};
  EXPECT_FALSE(compareField({{"TIME", "FPR"}, {{10, 20}, {std::nan(""), 100}}}, flow).checks.at(0).passed());
  EXPECT_THROW(compareField({{"TIME", "FPR"}, {{10, 21}, {200, 100}}}, flow), InputError);
  EXPECT_THROW(compareField({{"TIME", "FPR"}, {{10, 20, 30}, {200, 100, 100}}}, flow), InputError);
}

using ReservoirBench = test::Program;

TEST_F(ReservoirBench, SkipsAMillionCellsOnACpuAndADeckThatIsAbsent) {
  const test::Outcome large = run("bench reservoir-1m --backend cpu", "export FLUXARIUM_REFERENCE_DATA=nowhere");
  EXPECT_EQ(large.status, 1);
  EXPECT_NE(large.err.find("skipped: it would take minutes on a CPU"), std::string::npos) << large.err;

  const test::Outcome absent = run("bench reservoir-spe9 --backend cpu", "export FLUXARIUM_REFERENCE_DATA=nowhere");
  EXPECT_EQ(absent.status, 1);
  EXPECT_NE(absent.err.find("no reference data at nowhere"), std::string::npos) << absent.err;
}

TEST_F(ReservoirBench, ReportsTheEffortAndMemoryOfAWholeRun) {
  // A small deck stands in for SPE9, to keep the repeats short.
  const std::filesystem::path standIn = folder / "reservoir/decks/spe9";
  std::filesystem::create_directories(standIn);
  std::filesystem::copy(deckFolder() / "include", standIn / "include");
  std::filesystem::copy(deckFolder() / "FAULT.DATA", standIn / "SPE9_CP.DATA");
  const auto executor = makeCpuExecutor(1);
  const auto deck = readDeck(deckFolder() / "FAULT.DATA");
  Reservoir reservoir{*executor, deck};
  followSchedule(reservoir, *deck, [](const Period&) {});

  const test::Outcome outcome =
      run("bench reservoir-spe9 --backend cpu --threads 1 --json", "export FLUXARIUM_REFERENCE_DATA=.");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json row = nlohmann::json::parse(outcome.out).at("cases").at(0);
  EXPECT_EQ(row.at("cells"), 192);
  EXPECT_EQ(row.at("steps"), reservoir.effort().steps);
  EXPECT_EQ(row.at("newton_iterations"), reservoir.effort().newtonIterations);
  EXPECT_EQ(row.at("linear_iterations"), reservoir.effort().linearIterations);
  EXPECT_GE(row.at("device_bytes"), executor->usedBytes());
  EXPECT_GT(row.at("load_seconds"), 0);
  EXPECT_NEAR(row.at("seconds").get<double>() * 1e6 / row.at("steps").get<double>(),
              row.at("microseconds_per_step").get<double>(), 1e-3);
}

}  // namespace
}  // namespace fluxarium::reservoir
