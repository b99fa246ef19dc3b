#include <gtest/gtest.h>

#include <algorithm>
#include <future>

#include "compute/reservoir/deck/cell_volume.h"
#include "compute/reservoir/deck/deck_reader.h"
#include "compute/scene/input_error.h"
#include "tests/compute/reservoir/small_deck.h"
#include "tests/support/files.h"
#include "tests/support/reference_data.h"

namespace fluxarium::reservoir {
namespace {

using test::DeckEdits;
using test::smallDeck;

constexpr DeckUnits kField = unitsOf(UnitSystem::Field);
constexpr double kPsi = kField.pressure.inSi;
constexpr double kFoot = kField.length.inSi;
constexpr double kBarrelADay = kField.liquidRate.inSi;
/// Between neighbours in a layer: Darcy's constant x 100 mD x 1000 ft^2 / 100 ft.
constexpr double kSideways = 1.127116;
constexpr const char* kSwof = "SWOF\n0.2 0 1 4\n0.6 0.3 0.2 2\n1 1 0 0 /";
constexpr const char* kSgof = "SGOF\n0 0 1 0\n0.3 0.4 0.1 1\n0.8 0.9 0 2 /";
constexpr const char* kPvto = "PVTO\n0.1 500 1.1 2 /\n0.8 3000 1.4 1\n    5000 1.3 1.2 /\n/";
constexpr const char* kEquil = "EQUIL\n900 3000 2000 0 900 0 0 0 0 /";

std::shared_ptr<const Case> read(const DeckEdits& edits = {}) {
  return readDeckText(smallDeck(edits), "SMALL");
}

template <class Action>
std::string errorOf(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

/// In the deck's units, between two places; zero if they are not joined.
double transmissibility(const Case& deck, int first, int second) {
  for (const Face& face : deck.faces) {
    if (deck.grid.placeOfCell[face.from] == first && deck.grid.placeOfCell[face.to] == second) {
      return face.transmissibility / kField.transmissibility.inSi;
    }
  }
  return 0;
}

void expectSame(const Curve& got, const Curve& expected) {
  ASSERT_EQ(got.x.size(), expected.x.size());
  for (std::size_t i = 0; i < got.x.size(); ++i) {
    EXPECT_NEAR(got.x[i], expected.x[i], 1e-12);
    EXPECT_NEAR(got.y[i], expected.y[i], 1e-9);
  }
}

void expectSame(const SaturationTables& got, const SaturationTables& expected) {
  for (const auto curve : {&SaturationTables::krw, &SaturationTables::pcow, &SaturationTables::krow,
                           &SaturationTables::krog, &SaturationTables::krg, &SaturationTables::pcgo}) {
    expectSame(got.*curve, expected.*curve);
  }
}

/// The wells once `keywords` have followed the deck's own.
std::vector<Well> wellsAfter(const std::string& keywords) {
  return read({{"END", keywords + "\nTSTEP\n5 /"}})->schedule.back().conditions->wells;
}

TEST(Deck, IsReadInSiUnits) {
  const auto deck = read();

  EXPECT_EQ(deck->title, "Small field");
  EXPECT_EQ(deck->start, std::chrono::sys_days{std::chrono::year{2020} / 1 / 1});
  EXPECT_EQ(deck->warnings, std::vector<std::string>{});
  EXPECT_EQ(deck->faces.size(), 20);
  EXPECT_NEAR(transmissibility(*deck, 0, 1), kSideways, 1e-6);
  EXPECT_NEAR(deck->grid.poreVolume[0], 20'000 * kFoot * kFoot * kFoot, 1e-9);
  EXPECT_NEAR(deck->grid.depth[11], 1015 * kFoot, 1e-9);
  EXPECT_NEAR(deck->fluids.pvt[0].liveOil[1].key, 0.8 * kField.gasOilRatio.inSi, 1e-9);
  EXPECT_NEAR(deck->fluids.pvt[0].surfaceDensity[kWater], 64 * kField.density.inSi, 1e-9);
  EXPECT_NEAR(deck->fluids.rock[0].compressibility * kPsi, 4e-6, 1e-15);
  expectSame(deck->fluids.saturation[0].krog, {{0, 0.5, 0.8}, {0, 0.1, 1}});
  EXPECT_NEAR(read({{"FIELD", "METRIC"}})->grid.poreVolume[0], 20'000, 1e-9);
}

TEST(Deck, EverySpellingOfTheSaturationTablesGivesTheSameCurves) {
  const SaturationTables expected = read()->fluids.saturation[0];
  expectSame(read({{kSgof, "SLGOF\n0.2 0.9 0 2\n0.7 0.4 0.1 1\n1 0 1 0 /"}})->fluids.saturation[0], expected);

  SaturationTables second = read({{kSwof, "SWFN\n0.2 0 4\n0.6 0.3 2\n1 1 0 /\nSOF3\n0 0 0\n0.4 0.2 0.1\n0.8 1 1 /"},
                                  {kSgof, "SGFN\n0 0 0\n0.3 0.4 1\n0.8 0.9 2 /"}})
                                ->fluids.saturation[0];
  expectSame(second.krog, {{0, 0.4, 0.8}, {0, 0.1, 1}});
  second.krog = expected.krog;
  expectSame(second, expected);
}

TEST(Deck, MayHaveAnyTwoPhases) {
  const auto oilWater = read({{"GAS\nDISGAS", ""}, {kPvto, "PVCDO\n3000 1.2 1e-5 2 0 /"}});
  EXPECT_EQ(oilWater->fluids.pvt[0].constantOil->volumeFactor, 1.2);
  EXPECT_TRUE(oilWater->fluids.saturation[0].krg.x.empty());

  const auto gasOil = read({{"WATER\n", ""}, {"I WATER", "I GAS"}});
  expectSame(gasOil->fluids.saturation[0].krog, {{0.2, 0.7, 1}, {0, 0.1, 1}});

  const auto gasWater = read({{"OIL\n", ""}, {"DISGAS", ""}, {kSwof, ""}, {kSgof, "SGWFN\n0 0 1 0\n0.8 0.9 0 2 /"}});
  expectSame(gasWater->fluids.saturation[0].krw, {{0.2, 1}, {0, 1}});
  expectSame(gasWater->fluids.saturation[0].pcow, {{0.2, 1}, {2 * kPsi, 0}});
}

TEST(Deck, DefaultedTablesAreCopiedAndDefaultedValuesInterpolated) {
  const auto deck = read({{"TABDIMS\n1", "TABDIMS\n2"},
                          {"0.6 0.3 0.2 2", "0.6 1* 0.2 2"},
                          {"1 1 0 0 /", "@\n/"},
                          {"0.9 0 2 /", "@\n/"},
                          {"SOLUTION", "SATNUM\n6*1 6*2 /\n@"}});
  EXPECT_NEAR(deck->fluids.saturation[1].krw.y[1], 0.5, 1e-12);
  EXPECT_EQ(deck->grid.saturationRegion[5], 0);
  EXPECT_EQ(deck->grid.saturationRegion[6], 1);
}

TEST(Deck, CellsWithoutEnoughPoreVolumeAreInactive) {
  const auto deck = read({{"12*0.2", "0.2 0 1e-4 9*0.2"},
                          {"EDIT", "MINPV\n10 /\nACTNUM\n3*1 0 8*1 /\n@\nDEPTH\n12*7 /"},
                          {"900 3000 2000 0 900", "0 3000 2000 0 0"}});
  EXPECT_EQ(deck->grid.placeOfCell, (std::vector{0, 4, 5, 6, 7, 8, 9, 10, 11}));
  EXPECT_NEAR(deck->grid.depth[3], 7 * kFoot, 1e-12);
  EXPECT_NEAR(deck->schedule[0].conditions->wells[0].referenceDepth, 7 * kFoot, 1e-12);
}

TEST(Deck, ACellThatTapersAndTwistsHasItsExactVolume) {
  // A square of side 2 above one of side 4, 3 apart: a frustum.
  EXPECT_NEAR(
      volumeOf({{{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}, {-2, -2, 3}, {2, -2, 3}, {-2, 2, 3}, {2, 2, 3}}}), 28,
      1e-12);
  // Between upright pillars it is the area times the mean thickness.
  EXPECT_NEAR(volumeOf({{{0, 0, 0}, {2, 0, 1}, {0, 3, 5}, {2, 3, 0}, {0, 0, 1}, {2, 0, 1}, {0, 3, 7}, {2, 3, 5}}}), 12,
              1e-12);
}

TEST(Deck, MultipliersAndEditsReachTheirFaces) {
  const DeckEdits edits{
      {"EDIT",
       "EQUALS\nMULTX 2 1 1 1 1 1 1 /\nMULTX- 3 2 2 1 1 1 1 /\nMULTNUM 2 1 3 2 2 2 2 /\n/\n"
       "FAULTS\nF 2 2 1 1 1 2 X /\n/\nMULTFLT\nF 0.1 /\n/\nMULTREGT\n1 2 0.5 Y 1* M /\n/\nNNC\n1 1 1 3 2 2 7 /\n/\n"
       "@\nEQUALS\nTRANY 4 1 1 1 1 1 1 /\nTRANX 0 1 1 2 2 1 1 /\n/\nEDITNNC\n1 1 1 3 2 2 2 /\n/"}};
  const auto deck = read(edits);

  EXPECT_NEAR(transmissibility(*deck, 0, 1), 6 * kSideways, 1e-5);
  EXPECT_NEAR(transmissibility(*deck, 1, 2), 0.1 * kSideways, 1e-6);
  EXPECT_NEAR(transmissibility(*deck, 6, 9), 0.5 * kSideways, 1e-6);
  EXPECT_NEAR(transmissibility(*deck, 0, 3), 4, 1e-9);
  EXPECT_NEAR(transmissibility(*deck, 0, 11), 14, 1e-9);
  EXPECT_EQ(deck->faces.size(), 20);  // One is added and one sealed.
  EXPECT_EQ(transmissibility(*read({edits[0], {"FIELD", "@\nNONNC"}}), 0, 11), 0);
}

TEST(Deck, MayGiveItsInitialState) {
  const auto deck = read({{kEquil, "PRESSURE\n12*2000 /\nSWAT\n12*0.3 /\nSGAS\n6*0.1 6*0 /\nRS\n12*0.5 /"}});
  EXPECT_NEAR(deck->initial[0].pressure, 2000 * kPsi, 1e-6);
  EXPECT_EQ(deck->initial[0].water, 0.3);
  EXPECT_EQ(deck->initial[0].gas, 0.1);
  EXPECT_NEAR(deck->initial[6].rs, 0.5 * kField.gasOilRatio.inSi, 1e-9);
}

TEST(Deck, OnlyTheLimitsThatAreGivenApply) {
  const std::vector<Well> wells = wellsAfter("");
  EXPECT_NEAR(wells[0].rate[kOil] / kBarrelADay, 100, 1e-9);
  EXPECT_EQ(wells[0].rate[kWater], kNoLimit);
  EXPECT_NEAR(wells[0].pressureLimit, 101325, 1e-6);
  EXPECT_NEAR(wells[1].rate[kWater] / kBarrelADay, 200, 1e-9);
  EXPECT_EQ(wells[1].reservoirRate, kNoLimit);
  EXPECT_EQ(wellsAfter("WCONINJE\nI WATER OPEN BHP 2* 4000 /\n/")[1].rate[kWater], kNoLimit);
}

TEST(Deck, WeltargSetsADefaultedLimitInTheDecksUnits) {
  const std::vector<Well> wells = wellsAfter("WELTARG\nP BHP 1000 /\nP GRAT 8 /\nI BHP 5000 /\nI RESV 33 /\n/");
  EXPECT_NEAR(wells[0].pressureLimit / kPsi, 1000, 1e-9);
  EXPECT_NEAR(wells[0].rate[kGas] / kField.gasRate.inSi, 8, 1e-9);
  EXPECT_NEAR(wells[1].pressureLimit / kPsi, 5000, 1e-9);
  EXPECT_NEAR(wells[1].reservoirRate / kBarrelADay, 33, 1e-9);
}

TEST(Deck, AHistoryLimitsOnlyTheRateThatItNames) {
  const Well liquid = wellsAfter("WCONHIST\nP OPEN LRAT 1 2 3 /\n/")[0];
  EXPECT_NEAR(liquid.liquidRate / kBarrelADay, 3, 1e-9);
  EXPECT_EQ(liquid.rate[kOil], kNoLimit);
  EXPECT_NEAR((*liquid.observed)[kWater] / kBarrelADay, 2, 1e-9);

  const std::vector<Well> overridden = wellsAfter("WHISTCTL\nRESV /\nWCONHIST\nP OPEN ORAT 1 2 3 /\n/");
  EXPECT_TRUE(overridden[0].matchesVoidage);
  EXPECT_EQ(overridden[0].reservoirRate, kNoLimit);
  EXPECT_TRUE(overridden[1].isInjector);

  const Well converted = wellsAfter("WCONINJH\nP GAS OPEN 55 /\n/")[0];
  EXPECT_TRUE(converted.isInjector);
  EXPECT_NEAR(converted.rate[kGas] / kField.gasRate.inSi, 55, 1e-9);
}

TEST(Deck, TheScheduleDrillsAndChangesWells) {
  const auto deck = read({{"END",
                           "TSTEP\n0.5 /\nRPTRST\nBASIC=2 /\nDRSDT\n0 FREE /\nWELSPECS\nN G 2 1 1* OIL /\n/\n"
                           "WELOPEN\nI STOP /\nP SHUT 0 0 1 /\n/\nWPIMULT\nP 2 /\n/\nWEFAC\n'P*' 0.5 /\n/\n"
                           "GEFAC\nG 0.5 /\n/\nDATES\n1 FEB 2020 /\n/"}});
  ASSERT_EQ(deck->schedule.size(), 3);
  EXPECT_EQ(deck->schedule[1].end, 10.5 * kDay);
  EXPECT_EQ(deck->schedule[2].end, 31 * kDay);
  EXPECT_EQ(deck->schedule[0].conditions, deck->schedule[1].conditions);
  EXPECT_FALSE(deck->schedule[0].writesRestart);
  EXPECT_TRUE(deck->schedule[2].writesRestart);

  const Conditions& before = *deck->schedule[0].conditions;
  const Conditions& after = *deck->schedule[2].conditions;
  EXPECT_EQ(before.wells[2].status, Well::Status::Absent);
  EXPECT_EQ(after.wells[2].status, Well::Status::Shut);
  EXPECT_EQ(after.wells[1].status, Well::Status::Stopped);
  EXPECT_FALSE(after.wells[0].connections[0].open);
  EXPECT_DOUBLE_EQ(after.wells[0].connections[1].factor, 2 * before.wells[0].connections[1].factor);
  EXPECT_EQ(after.wells[0].efficiency, 0.25);
  EXPECT_TRUE(before.rsRise.empty());
  EXPECT_EQ(after.rsRise, (std::vector<RiseLimit>{{0, false}}));
}

TEST(Deck, HarmlessKeywordsChangeNothing) {
  const auto deck = read({{"FIELD", "@\nNSTACK\n50 /\nAQUDIMS\n/\nUNIFOUT\nSKIP\nTHERMAL\nENDSKIP"},
                          {"FOPR", "@\nRUNSUM\nWBHP\nP /\nBPR\n2 1 1 /\n/"},
                          {"TSTEP", "TUNING\n/\n/\n/\n@"},
                          {"10 /\nEND", "@\nanything at all"}});
  EXPECT_EQ(*deck->schedule[0].conditions, *read()->schedule[0].conditions);
  const auto asks = [&](std::string_view keyword, std::string_view well, int place) {
    return std::any_of(deck->summary.begin(), deck->summary.end(), [&](const SummaryRequest& request) {
      return request.keyword == keyword && request.well == well && request.place == place;
    });
  };
  EXPECT_TRUE(asks("WBHP", "P", -1));
  EXPECT_TRUE(asks("BPR", "", 1));
}

TEST(Deck, AllRefusalsComeInOneMessage) {
  EXPECT_EQ(errorOf([] {
              read({{"FIELD", "@\nENDSCALE\n/"}, {"ORAT 100", "GRUP 100"}, {"TSTEP", "WECON\n/\nWECON\n/\n@"}});
            }),
            "SMALL:11: ENDSCALE is not supported: there is no end-point scaling\n"
            "SMALL:76: WCONPROD item 3 (GRUP) is not supported: a well is controlled by a rate or its bottom-hole "
            "pressure\n"
            "SMALL:82: WECON is not supported: there are no economic limits");
}

TEST(Deck, FaultsAreNamedWithTheirPlace) {
  const char* const faults[][3] = {
      {"FIELD", "LAB", ":10: LAB is not supported"},
      {"FIELD", "@\nSATOPTS\nHYSTER /", ":11: SATOPTS item 1 (HYSTER)"},
      {"FIELD", "@\nNOGRAV", ":11: NOGRAV is not supported"},
      {"OIL\nWATER\nGAS\nDISGAS", "OIL", ":1: RUNSPEC: it must name at least two"},
      {"DISGAS", "", ":41: PVTO: it needs DISGAS"},
      {"3 2 2", "3000 2000 2000", ":4: DIMENS: 12000000000 cells"},
      {"1 JAN", "1 FOO", ":11: START: expected a month"},
      {"12*0.2", "11*0.2", ":27: PORO: got 11"},
      {"12*0.2", "11*0.2 nan", ":27: PORO: it holds nan"},
      {"12*0.2", "12*0", ":17: GRID: no cell is active"},
      {"12*0.2", "999999999999*0.2", ":28: the repeat counts"},
      {"PERMZ\n12*10", "PERMZ\n11*10 -1", ":33: PERMZ: it is negative in cell (3, 2, 2)"},
      {"PERMZ\n12*10 /", "", ": PERMZ: it must be given"},
      {"DX\n12*100", "DX\n12*-100", ":19: DX: no value may be negative"},
      {"6*1000", "3*1000", ":25: TOPS size"},
      {"EDIT", "@\nPERMX\n12*1 /", ":36: PERMX is not supported in EDIT"},
      {"EDIT", "EQUALS\nSWL 0.1 /\n/\n@", ":35: EQUALS on SWL is not supported"},
      {"EDIT", "EQUALREG\nSATNUM 1 1 /\n/\n@", ":35: EQUALREG on SATNUM is not supported"},
      {"EDIT", "@\nPORV\n12*9 /\nMULTPV\n12*2 /", ":38: MULTPV: it would not reach"},
      {"EDIT", "NNC\n1 1 1 4 1 1 1 /\n/\n@", ":35: NNC: item 4 of record 1 is 4"},
      {"EDIT", "MULTFLT\nF 0 /\n/\n@", ":35: MULTFLT: FAULTS defines no fault named F"},
      {"EDIT", "FOO\n@", ":35: FOO is not a known keyword"},
      {"EDIT", "PROPS\n@", ":36: EDIT: this section cannot follow PROPS"},
      {"EDIT", " pyinput\nprint(1)\nPYEND\n@", ":35: PYINPUT is not supported"},
      {kSgof, "", ": SGOF, SLGOF or SGFN is missing"},
      {"0.6 0.3", "0.1 0.3", ":51: SWOF: record 1: column 1 should rise, but 0.1 follows 0.2"},
      {"1 1 0 0", "1.2 1 0 0", ":51: SWOF: table 1: saturations must lie from 0 to 1"},
      {"0.8 3000", "0.8 300", ":41: PVTO: table 1: the bubble point must rise"},
      {"REGIONS", "ROCK\n1 1e-6 /\n@", ":59: ROCK: it was already given at SMALL:49"},
      {"SOLUTION", "SATNUM\n12*2 /\n@", ":60: SATNUM: it is 2 in cell (1, 1, 1)"},
      {"900 0 0", "900 0 1", ":61: EQUIL: table 1: item 7 asks for RSVD"},
      {kEquil, "PRESSURE\n12*9 /\nSWAT\n12*1.5 /", ":63: SWAT: it is above 1"},
      {"ORAT 100", "ORAT 100 5* 50", ":74: WCONPROD item 10 (50) is not supported"},
      {"ORAT 100", "ORAT -1", ":74: WCONPROD: item 4 of record 1 is -1"},
      {"2* 0.5", "2* 0.5 1* -20", ":70: COMPDAT: well P has no connection factor"},
      {"2* 0.5", "2 1* 0.5", ":70: COMPDAT: well P has its own saturation table"},
      {"TSTEP", "MULTX\n12*2 /\n@", ":80: MULTX is not supported in SCHEDULE"},
      {"TSTEP", "PYACTION\nA SINGLE /\nx.py /\n@", ":80: PYACTION is not supported"},
      {"TSTEP", "WELOPEN\nX SHUT /\n/\n@", ":80: WELOPEN: No wells"},
      {"TSTEP\n10 /", "", ": TSTEP or DATES is missing"},
      {"10 /\nEND", "10", ":80: TSTEP: Keyword is not properly terminated"},
  };
  for (const auto& fault : faults) {
    const std::string error = errorOf([&] { read({{fault[0], fault[1]}}); });
    EXPECT_TRUE(error.starts_with(std::string{"SMALL"} + fault[2])) << fault[2] << "\n" << error;
  }
}

TEST(Deck, DoubtfulInputIsWarnedOfAndNothingPrinted) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const auto deck = read({{"1 1 0 0", "1 0.1 0 0"}, {"FOPR", "WBHP\nX /"}});
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(deck->warnings,
            (std::vector<std::string>{"SMALL:51: SWOF: record 1: column 2 should not fall, but 0.1 follows 0.3",
                                      "SMALL:64: Request for missing well X in WBHP"}));
}

TEST(Deck, AGapBetweenLayersOfBlocksIsNotClosedInSilence) {
  EXPECT_EQ(read({{"6*1000 /", "6*1000 6*1010.1 /"}})->warnings.size(), 0);
  const auto deck = read({{"6*1000 /", "6*1000 6*1050 /"}});
  ASSERT_EQ(deck->warnings.size(), 1);
  EXPECT_NE(deck->warnings[0].find("does not rest on the one above"), std::string::npos);
}

TEST(Deck, IncludedFilesAreListedAndNamedInErrors) {
  const test::TemporaryFolder folder;
  const std::string deck = (folder / "A.DATA").string();
  const std::string part = (folder / "sub/poro.inc").string();
  std::filesystem::create_directory(folder / "sub");
  test::writeFile(deck, "\xEF\xBB\xBF" + smallDeck({{"FIELD", "@\r\nPATHS\n'IN' 'sub' /\n/"},
                                                    {"PORO\n12*0.2 /", "INCLUDE -- rock\n '$IN\\poro.inc' /"}}));
  const auto errorWith = [&](std::string_view text) {
    test::writeFile(part, text);
    return errorOf([&] { readDeck(deck); });
  };

  EXPECT_EQ(errorOf([&] { readDeck(deck); }), deck + ":30: INCLUDE: cannot read " + part + ": there is no such file");
  EXPECT_EQ(errorWith("INCLUDE\n'sub/poro.inc' /"), part + ":1: INCLUDE: " + part + " includes itself");
  EXPECT_EQ(errorWith("\n\nPORO\n12*-1 /"), part + ":3: PORO: it is negative in cell (1, 1, 1)");
  EXPECT_TRUE(errorWith("PORO\n12*0.1 /\nPERMX\n1 /").starts_with(part + ":3: PERMX"));
  ASSERT_EQ(errorWith("PORO\n12*0.1 /\nENDINC\nTHERMAL"), "no error");
  EXPECT_EQ(readDeck(deck)->name, "A");
  EXPECT_EQ(readDeck(deck)->files, (std::vector{std::filesystem::canonical(deck), std::filesystem::canonical(part)}));
}

TEST(Deck, LinesMayEndInCarriageReturns) {
  std::string text = smallDeck({{"EDIT", "FOO\n@"}});
  std::replace(text.begin(), text.end(), '\n', '\r');
  EXPECT_EQ(errorOf([&] { readDeckText(text, "SMALL"); }), "SMALL:35: FOO is not a known keyword");
}

TEST(Deck, ThreadsKeepTheirOwnWarnings) {
  auto other = std::async(std::launch::async, [] { return read({{"FOPR", "WBHP\nX /"}}); });
  EXPECT_EQ(read()->warnings.size(), 0);
  EXPECT_EQ(other.get()->warnings.size(), 1);
}

using ReferenceDeck = test::WithReferenceData;

TEST_F(ReferenceDeck, Spe9HasFlowsTransmissibilityAndConnectionFactor) {
  const auto deck = readDeck(test::referenceFolder() / "reservoir/decks/spe9/SPE9_CP.DATA");
  const std::vector<Well>& wells = deck->schedule.back().conditions->wells;

  EXPECT_EQ(deck->schedule.back().end, 900 * kDay);
  EXPECT_EQ(wells.size(), 26);
  // To the digits that Flow prints.
  EXPECT_NEAR(transmissibility(*deck, 0, 1), 1.6546, 5e-5);
  EXPECT_NEAR(wells[0].connections[0].factor / kField.transmissibility.inSi, 0.165821, 5e-7);
}

}  // namespace
}  // namespace fluxarium::reservoir
