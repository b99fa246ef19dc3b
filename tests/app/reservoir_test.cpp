#include <csignal>
#include <iterator>
#include <sstream>

#include "tests/app/command_line.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;
using testing::EndsWith;

/// A row of five cells, from which a well takes 10 sm3 of oil a day while another puts back as much water.
constexpr const char* kDeck = R"(RUNSPEC
DIMENS
 5 1 1 /
OIL
WATER
METRIC
START
 1 JAN 2020 /
WELLDIMS
 2 1 1 2 /
GRID
DX
 5*100 /
DY
 5*100 /
DZ
 5*10 /
TOPS
 5*2000 /
PORO
 5*0.2 /
PERMX
 5*200 /
PERMY
 5*200 /
PERMZ
 5*20 /
PROPS
SWOF
 0.2 0 1 0
 1 1 0 0 /
PVTW
 200 1 4e-5 0.5 0 /
PVCDO
 200 1 1e-4 2 0 /
ROCK
 200 4e-5 /
DENSITY
 800 1000 1 /
SOLUTION
EQUIL
 2005 200 3000 /
SUMMARY
BPR
 5 1 1 /
/
WTHP
/
SCHEDULE
WELSPECS
 IN G 1 1 1* WATER /
 OUT G 5 1 1* OIL /
/
COMPDAT
 '*' 2* 1 1 OPEN 2* 0.2 /
/
WCONINJE
 IN WATER OPEN RATE 10 1* 400 /
/
WCONPROD
 OUT OPEN ORAT 10 4* 50 /
/
TSTEP
 3*10 /
)";

class ReservoirCommandLine : public CommandLine {
protected:
  ReservoirCommandLine() { writeFile(folder / "ROW.DATA", kDeck); }

  /// The last line of what OPM's `summary` reads from the files in the folder.
  std::vector<double> lastSummaryRow(const std::string& names) const {
    const std::string command =
        "cd '" + folder.path().string() + "' && summary -r ROW " + names + " | grep '[0-9]' >rows";
    EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
    std::istringstream row{lines("rows").back()};
    return {std::istream_iterator<double>{row}, {}};
  }
};

TEST_F(ReservoirCommandLine, ADeckRunsToItsEndOnTheCpuAndWritesEveryFile) {
  const Outcome outcome = run("run ROW.DATA --out . --export cells.csv --export cells.vtkhdf");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Using the CPU"), HasSubstr(": the deck has only 5 cells."),
                                 HasSubstr("not written: WTHP\n"), HasSubstr(" cells ("), HasSubstr("t = 30 day"),
                                 HasSubstr("Mass balances to ")));
  EXPECT_THAT(files(), ElementsAre("ROW.DATA", "ROW.EGRID", "ROW.INIT", "ROW.SMSPEC", "ROW.UNRST", "ROW.UNSMRY",
                                   "cells.csv", "cells.vtkhdf", "series.csv", "summary.json"));
  EXPECT_THAT(lines("series.csv"), ElementsAre(AllOf(StartsWith("TIME,FOPR,"), EndsWith(",\"BPR:5,1,1\"")),
                                               StartsWith("10,"), StartsWith("20,"), StartsWith("30,")));
  EXPECT_EQ(lines("cells.csv").size(), 6U);
  EXPECT_EQ(summaryIn()["time"], 30 * 86400);
  EXPECT_LT(summaryIn().at("mass_balance_error"), 1e-6);
  EXPECT_THAT(lastSummaryRow("TIME FOPT WWIT:IN"),
              ElementsAre(30, testing::DoubleNear(300, 0.01), testing::DoubleNear(300, 0.01)));
}

TEST_F(ReservoirCommandLine, UntilEndsAStepBetweenTwoReports) {
  const Outcome outcome = run("run ROW.DATA --until '12.5 day' --out .");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(lines("series.csv"), ElementsAre(StartsWith("TIME,"), StartsWith("10,"), StartsWith("12.5,")));
  EXPECT_THAT(lastSummaryRow("TIME"), ElementsAre(12.5));
}

TEST_F(ReservoirCommandLine, AnInterruptedRunKeepsItsResults) {
  const pid_t process = start("run ROW.DATA --out . --set numerics.max_step=1s");
  awaitFile("ROW.INIT");
  kill(process, SIGINT);
  EXPECT_EQ(finish(process).status, 130);
  EXPECT_EQ(summaryIn()["completed"], false);
  EXPECT_THAT(lastSummaryRow("TIME"),
              ElementsAre(testing::DoubleNear(summaryIn()["time"].get<double>() / 86400, 1e-4)));
  EXPECT_TRUE(fs::exists(folder / "ROW.UNRST"));
}

TEST_F(ReservoirCommandLine, AStepThatCannotConvergeExitsWithOneAndKeepsTheResults) {
  const Outcome outcome =
      run("run ROW.DATA --out . --set numerics.max_iterations=1 --set numerics.tolerance=1e-10 "
          "--set numerics.min_step=1day");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("Stopped after 0 steps"));
  EXPECT_TRUE(summaryIn().contains("error"));
  EXPECT_THAT(lastSummaryRow("TIME FPR"), ElementsAre(0, testing::DoubleNear(200, 0.01)));
}

TEST_F(ReservoirCommandLine, OutputsThatCannotBeWrittenAreRefusedBeforeTheRun) {
  fs::create_directories(folder / "out/ROW.UNRST");
  for (const auto& [arguments, cause] :
       {std::pair{"--out out", "ROW.UNRST"}, {"--export cells.ply", ".vtkhdf or .csv"}}) {
    const Outcome outcome = run(std::string{"run ROW.DATA "} + arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_FALSE(fs::exists(folder / "out/series.csv"));
}

}  // namespace
}  // namespace fluxarium
