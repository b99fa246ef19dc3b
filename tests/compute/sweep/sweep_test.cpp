#include <gmock/gmock.h>

#include "compute/sweep/file_lock.h"
#include "compute/sweep/rank.h"
#include "compute/sweep/sweep_table.h"
#include "tests/compute/scene/error_of.h"
#include "tests/support/files.h"

namespace fluxarium::sweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> valuesOf(const std::string& text) {
  return parseVariation("key=" + text).values;
}

TEST(Variations, AreListsOrRanges) {
  EXPECT_THAT(valuesOf("1, 2 mm,metal"), ElementsAre("1", "2 mm", "metal"));
  EXPECT_THAT(valuesOf("[1,2],[3,4]"), ElementsAre("[1,2]", "[3,4]"));
  EXPECT_THAT(valuesOf("0.1:0.4:4"), ElementsAre("0.1", "0.2", "0.3", "0.4"));
  EXPECT_THAT(valuesOf("-0.1:0.2:4"), ElementsAre("-0.1", "0", "0.1", "0.2"));
  EXPECT_THAT(valuesOf("500MHz:1.5GHz:3"), ElementsAre("500 MHz", "1000 MHz", "1500 MHz"));
  EXPECT_THAT(valuesOf("0:30deg:2"), ElementsAre("0 deg", "30 deg"));
  EXPECT_THAT(valuesOf("2:1:1"), ElementsAre("2"));
}

TEST(Variations, MistakesAreNamed) {
  const auto refusal = [](const std::string& text) { return test::errorOf([&] { valuesOf(text); }); };

  EXPECT_THAT(refusal("1:2GHz:3"), HasSubstr("give both a unit"));
  EXPECT_THAT(refusal("1m:2s:3"), HasSubstr("expected a length"));
  EXPECT_THAT(refusal("1:2"), HasSubstr("FROM:TO:COUNT"));
  EXPECT_THAT(refusal("1:2:0.1"), HasSubstr("how many values"));
  EXPECT_THAT(refusal("0,5:1,5:3"), HasSubstr("decimal points"));
  EXPECT_THAT(refusal("1,,2"), HasSubstr("empty"));
  EXPECT_THAT(refusal("[1,2"), HasSubstr("brackets"));
  EXPECT_THAT(test::errorOf([] {
                Grid{{parseVariation("a=1:2:1000"), parseVariation("b=1:2:1000")}};
              }),
              HasSubstr("more than 100000 cases"));
}

TEST(Ranks, EachOnAMachineGetsItsOwnCard) {
  const Rank third{.number = 6, .count = 8, .onNode = 2, .countOnNode = 4};

  EXPECT_EQ(deviceFor(third, nullptr, 4), "2");
  EXPECT_EQ(deviceFor(third, nullptr, 2), "0");
  EXPECT_EQ(deviceFor(third, "4,5,GPU-7f,7", 4), "GPU-7f");
  EXPECT_EQ(deviceFor(third, "3", 1), std::nullopt);  // Slurm has bound it already.
  EXPECT_EQ(deviceFor(third, "", 0), std::nullopt);
  EXPECT_EQ(deviceFor({}, nullptr, 4), std::nullopt);
}

TEST(FileLocks, OneHolderAtATime) {
  const test::TemporaryFolder folder;
  const auto attempt = [&] { return FileLock{folder / "lock", FileLock::Patience::None}.state(); };
  {
    const FileLock first{folder / "lock", FileLock::Patience::None};
    EXPECT_EQ(attempt(), FileLock::State::Taken);
  }
  EXPECT_EQ(attempt(), FileLock::State::Held);
}

TEST(CaseFigures, AreTakenOverTimeNotOverRows) {
  const test::TemporaryFolder folder;
  test::writeFile(folder / "summary.json", R"({"steps": 3, "title": "a", "lost": 2, "units": {"p": "Pa"}})");
  test::writeFile(folder / "series.csv", "time,p\n0,2\n1,-4\n2,nan\n4,-4\n");
  std::map<std::string, double> figures;
  for (const Figure& figure : figuresIn(folder.path())) {
    figures[figure.name] = figure.value;
  }

  EXPECT_EQ(figures, (std::map<std::string, double>{{"steps", 3},
                                                    {"lost", 2},
                                                    {"p.final", -4},
                                                    {"p.min", -4},
                                                    {"p.max", 2},
                                                    {"p.mean", -13.0 / 4},
                                                    {"p.rms", std::sqrt(58.0 / 4)}}));
}

TEST(SweepTables, KeepNamesAsTextAndAreReadBackAlsoFromASpreadsheet) {
  const test::TemporaryFolder folder;
  Grid grid{{parseVariation("f=1 kHz,2.5,3"), parseVariation("title==SUM(A1)")}};
  grid.variations[0].unit = "Hz";
  const std::vector<std::optional<CaseRecord>> records{CaseRecord{.figures = {{"@a,b", 0.5, "V"}}},
                                                       CaseRecord{.error = "-bad, \"very\""}, std::nullopt};
  writeSweepTable(folder.path(), grid, records);

  EXPECT_EQ(test::readFile(folder / "results.csv"),
            "case,f,title,status,\"'@a,b\",error\n1,1000,'=SUM(A1),done,0.5,\n"
            "2,2.5,'=SUM(A1),failed,,\"'-bad, \"\"very\"\"\"\n3,3,'=SUM(A1),pending,,\n");
  test::writeFile(folder / "saved.csv",
                  "\xEF\xBB\xBFMy sweep\r\ncase;f;title;status;'@a,b;error\r\n1;1000;x;done;0,5;\r\n\r\n"
                  "2;2,5;x;failed;;bad\r\n3;3;x;pending;;\r\n");
  for (const char* name : {"results.csv", "saved.csv"}) {
    const SweepTable table = readSweepTable(folder / name);
    EXPECT_THAT(table.keys.at(1).numbers, ElementsAre(1000, 2.5, 3));
    EXPECT_THAT(table.statuses, ElementsAre("done", "failed", "pending"));
    ASSERT_EQ(table.results.size(), 1);
    EXPECT_EQ(table.results[0].unit, "V");
    EXPECT_THAT(table.results[0].numbers, ElementsAre(0.5, testing::IsNan(), testing::IsNan()));
  }
}

TEST(SweepTables, AResultThatASpreadsheetHasDressedUpIsRefusedByLine) {
  const test::TemporaryFolder folder;
  test::writeFile(folder / "a.csv", "case,key,status,p,note,error\n1,2,done,3,best,\n\n2,wood,done,(4.5),,\n");

  EXPECT_THAT(test::errorOf([&] { readSweepTable(folder / "a.csv"); }),
              HasSubstr(R"-(a.csv:4: "(4.5)" in the column "p" is not a number)-"));
}

}  // namespace
}  // namespace fluxarium::sweep
