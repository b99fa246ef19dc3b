#include <gtest/gtest.h>
#include <hdf5.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <glm/geometric.hpp>
#include <map>
#include <sstream>

#include "compute/reservoir/grid/geometry.h"
#include "compute/reservoir/results/cell_export.h"
#include "compute/reservoir/results/result_files.h"
#include "compute/reservoir/results/vectors.h"
#include "compute/scene/input_error.h"
#include "tests/support/files.h"

namespace fluxarium::reservoir {
namespace {

namespace fs = std::filesystem;
using Numbers = std::vector<double>;

// Written out, so that the tests do not lean on unitsOf.
constexpr double kFoot = 0.3048;
constexpr double kPsi = 6894.757293168;
constexpr double kStb = 0.158987294928;
constexpr double kMscf = 28.316846592;
constexpr double kFieldTransmissibility = 1e-3 * kStb / (kDay * kPsi);

/// Cells of 100 x 50 x 10 ft from a depth of 1000 ft. The columns from I = 3 on lie a layer deeper, and the second
/// place is inactive.
Grid faultedGrid(glm::ivec3 size) {
  Grid grid{.size = size};
  for (int pillar = 0; pillar < (size.x + 1) * (size.y + 1); ++pillar) {
    const glm::dvec2 at = glm::dvec2{glm::ivec2{pillar % (size.x + 1), pillar / (size.x + 1)}} * glm::dvec2{100, 50};
    grid.pillars.insert(grid.pillars.end(), {at.x * kFoot, at.y * kFoot, 0, at.x * kFoot, at.y * kFoot, 1000});
  }
  const int places = size.x * size.y * size.z;
  grid.corners.resize(std::size_t{8} * places);
  for (int place = 0; place < places; ++place) {
    const glm::ivec3 index = grid.indexOfPlace(place);
    const double top = 1000 + 10 * (index.z + (index.x >= 2 ? 1 : 0));
    for (int corner = 0; corner < 8; ++corner) {
      grid.corners[cornerSlot(size, index, corner)] = (top + (corner >= 4 ? 10 : 0)) * kFoot;
    }
    grid.cellOfPlace.push_back(place == 1 ? -1 : grid.cellCount());
    if (place != 1) {
      grid.placeOfCell.push_back(place);
      grid.depth.push_back((top + 5) * kFoot);
    }
  }
  const std::size_t cells = grid.placeOfCell.size();
  grid.bulkVolume.assign(cells, 4000 * kStb);
  grid.poreVolume.assign(cells, 1000 * kStb);
  grid.porosity.assign(cells, 0.25);
  grid.netToGross.assign(cells, 1);
  grid.permeability.fill(Numbers(cells, 200 * 9.869232667e-16));
  grid.pvtRegion = grid.saturationRegion = grid.rockRegion = grid.equilibrationRegion = std::vector<int>(cells);
  grid.saturationRegion.back() = 1;
  return grid;
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{text};
  for (std::string part; std::getline(stream, part, separator);) {
    parts.push_back(part);
  }
  return parts;
}

Numbers numbersIn(const std::string& text) {
  Numbers numbers;
  std::istringstream stream{text};
  for (double number = 0; stream >> number;) {
    numbers.push_back(number);
  }
  return numbers;
}

/// To the seven digits of a float.
void expectNumbers(const Numbers& got, const Numbers& expected) {
  ASSERT_EQ(got.size(), expected.size());
  for (std::size_t at = 0; at < got.size(); ++at) {
    EXPECT_NEAR(got[at], expected[at], 1e-6 * std::abs(expected[at])) << "at " << at;
  }
}

/// A FIELD deck of five cells and three periods of ten days, and a made-up run of it.
class ReservoirResults : public testing::Test {
protected:
  ReservoirResults() {
    deck->name = "CASE";
    deck->units = UnitSystem::Field;
    deck->start = std::chrono::sys_days{std::chrono::year{2020} / 2 / 25};
    deck->grid = faultedGrid({3, 1, 2});
    deck->faces = {{0, 2, 2, 7 * kFieldTransmissibility},
                   {2, 3, 0, 5 * kFieldTransmissibility},
                   {3, 1, 0, 3 * kFieldTransmissibility},
                   {0, 4, -1, 2 * kFieldTransmissibility}};
    deck->fluids.phases = {.has = {true, true, true}, .dissolvedGas = true};
    conditions.wells = {{.name = "PROD", .head = {2, 0}, .status = Well::Status::Open, .connections = {{1}, {4}}},
                        {.name = "LATER", .isInjector = true, .phase = kWater}};
    for (const int period : {1, 2, 3}) {
      deck->schedule.push_back({period * 10 * kDay, std::make_shared<Conditions>(conditions), period == 2});
    }
  }

  /// PROD gives 300 stb of oil, 100 of water and 600 Mscf a day. Pressures are 3000 psi, plus the cell, less the day.
  Snapshot at(double day) {
    const PerPhase<double> daily{100 * kStb, 300 * kStb, 600 * kMscf};
    Flows flows{.reservoirProductionRate = 900 * kStb / kDay};
    for (int phase = 0; phase < kPhases; ++phase) {
      flows.productionRate[phase] = daily[phase] / kDay;
      flows.produced[phase] = daily[phase] * day;
    }
    field = {.time = day * kDay, .pressure = (3000 - day) * kPsi, .flows = flows};
    field.inPlace[kOil] = 9e4 * kStb;
    field.initiallyInPlace[kOil] = 1e5 * kStb;
    for (const Well& well : conditions.wells) {
      field.wells.push_back(well.name == "LATER" ? WellReport{} : WellReport{Control::OilRate, 1500 * kPsi, flows});
    }
    return {&conditions, &field, [day](int first, int count) {
              std::vector<CellReport> cells;
              for (int cell = first; cell < first + count; ++cell) {
                cells.push_back({.pressure = (3000 + cell - day) * kPsi,
                                 .saturation = {0.25, 0.625, 0.125},
                                 .rs = 1.5 * kMscf / kStb,
                                 .density = {0, 16.01846337 * 40, 0},
                                 .viscosity = {0, 2e-3, 0}});
              }
              return cells;
            }};
  }

  Numbers valuesAt(double day, const std::vector<std::string>& names) {
    const SummaryVectors vectors{deck, conditions};
    const std::vector<Column> columns = vectors.columns();
    const std::vector<float> row = vectors.row(at(day));
    Numbers values;
    for (const std::string& name : names) {
      EXPECT_EQ(std::ranges::count(columns, name, &Column::name), 1) << name;
      values.push_back(row.at(std::ranges::find(columns, name, &Column::name) - columns.begin()));
    }
    return values;
  }

  void runToTheEnd(const fs::path& out) {
    fs::create_directories(out);
    ResultFiles files{out, deck, at(0)};
    for (const int period : {0, 1, 2}) {
      files.addReport(period, at(10.0 * (period + 1)));
    }
    files.finish(at(30));
  }

  /// Runs one of OPM's programs in the folder, and keeps what it prints in `printed`.
  bool succeeds(const std::string& command) {
    const std::string line = "cd '" + folder.path().string() + "' && " + command + " >log 2>&1";
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor)
    printed = test::readFile(folder / "log");
    return status == 0;
  }

  /// Row after row, as OPM's `summary` reads them.
  Numbers summaryOf(const std::string& names) {
    EXPECT_TRUE(succeeds("summary -r CASE.SMSPEC " + names)) << printed;
    const std::size_t header = printed.find("TIME");
    return numbersIn(printed.substr(printed.find('\n', header)));
  }

  /// As OPM's `convertECL` reads them. Arrays of one name are joined.
  std::map<std::string, Numbers> arraysOf(const std::string& extension) {
    EXPECT_TRUE(succeeds("convertECL CASE." + extension)) << printed;
    std::map<std::string, Numbers> arrays;
    std::string name;
    for (const std::string& line : split(test::readFile(folder / ("CASE.F" + extension)), '\n')) {
      if (line.starts_with(" '")) {
        name = line.substr(2, line.find_first_of(" '", 2) - 2);
      }
      const Numbers numbers = numbersIn(line);
      arrays[name].insert(arrays[name].end(), numbers.begin(), numbers.end());
    }
    return arrays;
  }

  std::shared_ptr<Case> deck = std::make_shared<Case>();
  Conditions conditions;
  FieldReport field;
  test::TemporaryFolder folder;
  std::string printed;
};

TEST_F(ReservoirResults, FieldAndWellVectorsAreAlwaysThereInTheDecksUnits) {
  expectNumbers(valuesAt(10, {"FOPR", "FWPR", "FGPR", "FGIR", "FOPT", "FGPT", "FPR", "FGOR", "FWCT", "FOIP"}),
                {300, 100, 600, 0, 3000, 6000, 2990, 2, 0.25, 9e4});
  expectNumbers(valuesAt(10, {"WBHP:PROD", "WOPR:PROD", "WGOR:PROD", "WWPT:PROD", "WGOR:LATER", "WWCT:LATER"}),
                {1500, 300, 2, 1000, 0, 0});
  EXPECT_EQ(SummaryVectors(deck, conditions).columns().front(),
            (Column{"FOPR", "Oil rate", "stb/day", "Field", false, true}));

  deck->units = UnitSystem::Metric;
  expectNumbers(valuesAt(10, {"FOPR", "FGPT", "FPR"}), {300 * kStb, 6000 * kMscf, 2990 * kPsi / 1e5});
}

TEST_F(ReservoirResults, TheSummarySectionAddsVectorsOnce) {
  deck->summary = {{"FOPR"},       {"FLPR"},       {"FLPR"},         {"WVPR", "PROD"}, {"FOE"},   {"FMWPR"},
                   {"BPR", "", 5}, {"BRS", "", 0}, {"BDENO", "", 2}, {"BVOIL", "", 2}, {"MONTH"}, {"DAY"}};
  expectNumbers(valuesAt(10, {"FOPR", "FLPR", "WVPR:PROD", "FOE", "FMWPR", "MONTH", "DAY"}),
                {300, 400, 900, 0.1, 1, 3, 6});
  expectNumbers(valuesAt(10, {"BPR:3,1,2", "BRS:1,1,1", "BDENO:3,1,1", "BVOIL:3,1,1"}), {2994, 1.5, 40, 2});
  EXPECT_EQ(missingVectorsWarning(*deck), "");
}

TEST_F(ReservoirResults, OneWarningListsTheVectorsThatCannotBeGiven) {
  deck->summary = {{"WTHP", "PROD"}, {"WTHP", "LATER"}, {"GOPR"}, {"BPR", "", 1}, {"FVPRH"}, {"TIME"}, {"FOPR"}};
  EXPECT_EQ(
      missingVectorsWarning(*deck),
      "the SUMMARY section asks for vectors that are not written: BPR:2,1,1 (an inactive cell), FVPRH, GOPR, WTHP");
  EXPECT_EQ(SummaryVectors(deck, conditions).columns().size(), 16U + 2 * 13);
}

TEST_F(ReservoirResults, HistoryVectorsFollowTheScheduleAndItsEfficiency) {
  for (const int period : {0, 1, 2}) {
    Well& well = conditions.wells.front();
    well.observed = {0, (period + 1) * 100 * kStb / kDay, 0};
    well.efficiency = 0.5;
    well.status = period == 2 ? Well::Status::Shut : Well::Status::Open;
    deck->schedule[period].conditions = std::make_shared<Conditions>(conditions);
  }
  deck->summary = {{"WOPRH", "PROD"}, {"FOPRH"}, {"WOPTH", "PROD"}, {"FOPTH"}};
  const std::vector<std::string> names{"WOPRH:PROD", "FOPRH", "WOPTH:PROD", "FOPTH"};
  expectNumbers(valuesAt(10, names), {100, 50, 500, 500});
  expectNumbers(valuesAt(15, names), {200, 100, 1000, 1000});
  expectNumbers(valuesAt(30, names), {0, 0, 1500, 1500});
}

TEST_F(ReservoirResults, ANewWellsVectorsComeLastAndOutliveIt) {
  deck->summary = {{"FLPR"}};
  SummaryVectors vectors{deck, conditions};
  const std::vector<Column> before = vectors.columns();
  EXPECT_FALSE(vectors.addWells(conditions));
  conditions.wells.push_back({.name = "NEW"});
  ASSERT_TRUE(vectors.addWells(conditions));

  const std::vector<Column> after = vectors.columns();
  EXPECT_TRUE(std::equal(before.begin(), before.end(), after.begin()));
  EXPECT_EQ(after.at(before.size()), (Column{"WBHP:NEW", "Bottom-hole pressure", "psi", "NEW", false, false}));
  EXPECT_FLOAT_EQ(vectors.row(at(10)).at(before.size()), 1500);
  conditions.wells.pop_back();
  EXPECT_EQ(vectors.row(at(10)).at(before.size()), 0);
}

TEST_F(ReservoirResults, OpmReadsTheSummaryEvenOfALateWellWithALongName) {
  deck->summary = {{"BPR", "", 5}};
  ResultFiles files{folder.path(), deck, at(0)};
  files.addReport(0, at(10));
  conditions.wells.push_back({.name = "INFILL_NORTH"});
  files.addReport(1, at(20));
  files.finish(at(25));

  expectNumbers(summaryOf("TIME FOPT BPR:3,1,2 WBHP:PROD WBHP:INFILL_NORTH"),
                {10, 3000, 2994, 1500, 0, 20, 6000, 2984, 1500, 1500, 25, 7500, 2979, 1500, 1500});
}

TEST_F(ReservoirResults, TheGridFilesHoldTheRockAndTellNeighboursFromOtherConnections) {
  runToTheEnd(folder.path());
  auto grid = arraysOf("EGRID");
  expectNumbers(grid["ACTNUM"], {1, 0, 1, 1, 1, 1});
  expectNumbers(grid["NNC1"], {1, 3});
  expectNumbers(grid["NNC2"], {6, 5});
  expectNumbers({grid["ZCORN"].front(), grid["ZCORN"].back(), grid["COORD"].at(6)}, {1000, 1030, 100});

  auto init = arraysOf("INIT");
  expectNumbers(init["PORV"], {1000, 0, 1000, 1000, 1000, 1000});
  expectNumbers(init["DEPTH"], {1005, 1015, 1015, 1015, 1025});
  expectNumbers(init["DY"], Numbers(5, 50));
  expectNumbers(init["PERMZ"], Numbers(5, 200));
  expectNumbers(init["TRANX"], {0, 0, 5, 0, 0});
  expectNumbers(init["TRANZ"], {7, 0, 0, 0, 0});
  expectNumbers(init["TRANNNC"], {2, 3});
  expectNumbers(init["SATNUM"], {1, 1, 1, 1, 2});
}

TEST_F(ReservoirResults, CellsAreWrittenAtTheStartWhereAskedForAndAtTheEnd) {
  runToTheEnd(folder.path());
  auto restart = arraysOf("UNRST");
  expectNumbers(restart["SEQNUM"], {0, 2, 3});
  expectNumbers(restart["PRESSURE"],
                {3000, 3001, 3002, 3003, 3004, 2980, 2981, 2982, 2983, 2984, 2970, 2971, 2972, 2973, 2974});
  expectNumbers(restart["SGAS"], Numbers(15, 0.125));
  expectNumbers(restart["RS"], Numbers(15, 1.5));
  EXPECT_FALSE(restart.contains("RV"));
  // The last header's active cells, drilled wells, and date: 30 days from 25 February of a leap year.
  const Numbers header(restart["INTEHEAD"].end() - 411, restart["INTEHEAD"].end());
  expectNumbers({header[11], header[16], header[64], header[65], header[66]}, {5, 1, 26, 3, 2020});
}

TEST_F(ReservoirResults, CompareEclReadsEveryFileAndSeesADifference) {
  runToTheEnd(folder / "a");
  runToTheEnd(folder / "same");
  deck->grid.porosity[2] = 0.3;
  runToTheEnd(folder / "other");

  EXPECT_TRUE(succeeds("compareECL a/CASE same/CASE 0 0")) << printed;
  for (const char* part : {"Comparing egrid", "TRANNNC", "PRESSURE", "Comparing summary"}) {
    EXPECT_NE(printed.find(part), std::string::npos) << part << " is not in " << printed;
  }
  EXPECT_FALSE(succeeds("compareECL a/CASE other/CASE 1e-3 1e-3"));
  EXPECT_NE(printed.find("PORO"), std::string::npos) << printed;
}

TEST_F(ReservoirResults, OldFilesStayUntilTheEndAndAnAbandonedRunKeepsItsReports) {
  test::writeFile(folder / "CASE.UNRST", "old");
  {
    ResultFiles files{folder.path(), deck, at(0)};
    files.addReport(0, at(10));
    EXPECT_EQ(test::readFile(folder / "CASE.UNRST"), "old");
  }
  expectNumbers(summaryOf("TIME FPR"), {10, 2990});
  expectNumbers(arraysOf("UNRST")["SEQNUM"], {0});
}

TEST_F(ReservoirResults, ARunOfNoStepsHasASummaryOfItsStart) {
  ResultFiles{folder.path(), deck, at(0)}.finish(at(0));
  expectNumbers(summaryOf("TIME FPR"), {0, 3000});
}

TEST_F(ReservoirResults, APathThatCannotBeWrittenIsRefusedBeforeAnyIs) {
  fs::create_directory(folder / "CASE.UNSMRY");
  EXPECT_THROW(ResultFiles(folder.path(), deck, at(0)), InputError);
  EXPECT_FALSE(fs::exists(folder / "CASE.EGRID"));
}

TEST_F(ReservoirResults, AFileThatOutgrowsItsLimitIsNamedAndCostsNoOther) {
  deck->grid = faultedGrid({30, 30, 2});
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{5000, usual.rlim_max};
  const auto usualHandler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  std::string message;
  try {
    runToTheEnd(folder.path());
  } catch (const std::runtime_error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, usualHandler);

  EXPECT_NE(message.find("CASE.UNRST"), std::string::npos) << message;
  EXPECT_FALSE(fs::exists(folder / "CASE.UNRST"));
  expectNumbers(summaryOf("TIME"), {10, 20, 30});
}

TEST_F(ReservoirResults, CsvHasARowForEachCellOfSeveralBatchesUnderItsUnits) {
  deck->grid = faultedGrid({100, 100, 4});
  exportCells(folder / "cells.CSV", *deck, at(10));

  const std::vector<std::string> lines = split(test::readFile(folder / "cells.CSV"), '\n');
  ASSERT_EQ(lines.size(), 40'000U);
  const std::vector<std::string> header = split(lines.front(), ',');
  const std::vector<std::string> last = split(lines.back(), ',');
  Numbers values;
  for (const char* name : {"I", "J", "K", "x [ft]", "y [ft]", "depth [ft]", "permeability_x [mD]", "pressure [psi]",
                           "gas_saturation", "rs [Mscf/stb]", "oil_density [lb/ft3]", "saturation_region"}) {
    values.push_back(std::stod(last.at(std::ranges::find(header, name) - header.begin())));
  }
  expectNumbers(values, {100, 100, 4, 9950, 4975, 1045, 200, 2990 + 39'998, 0.125, 1.5, 40, 2});
  EXPECT_THROW(requireCellFormat("cells.ply"), InputError);
}

Numbers datasetOf(const fs::path& path, const std::string& name) {
  const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
  const hid_t dataset = H5Dopen2(file, ("/VTKHDF/" + name).c_str(), H5P_DEFAULT);
  const hid_t space = H5Dget_space(dataset);
  Numbers numbers(H5Sget_simple_extent_npoints(space));
  H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers.data());
  H5Sclose(space);
  H5Dclose(dataset);
  H5Fclose(file);
  return numbers;
}

TEST_F(ReservoirResults, HexahedraShareCornersAndAreRightSideOutWhicheverWayJRuns) {
  const fs::path path = folder / "cells.vtkhdf";
  for (const double way : {1, -1}) {
    for (std::size_t y = 1; y < deck->grid.pillars.size(); y += 3) {
      deck->grid.pillars[y] *= way;
    }
    exportCells(path, *deck, at(10));

    expectNumbers(datasetOf(path, "Types"), Numbers(5, 12));
    expectNumbers(datasetOf(path, "NumberOfPoints"), {4 * 2 * 3});
    expectNumbers(datasetOf(path, "CellData/pressure"), {2990, 2991, 2992, 2993, 2994});
    const Numbers points = datasetOf(path, "Points");
    const Numbers corners = datasetOf(path, "Connectivity");
    const auto corner = [&](int number) {
      const auto first = static_cast<std::size_t>(3 * corners.at(4 * 8 + number));
      return glm::dvec3{points.at(first), points.at(first + 1), points.at(first + 2)};
    };
    const glm::dvec3 center = (corner(0) + corner(6)) / 2.0;
    expectNumbers({center.x, center.y, center.z}, {250, 25 * way, -1025});
    EXPECT_NEAR(glm::dot(glm::cross(corner(1) - corner(0), corner(3) - corner(0)), corner(4) - corner(0)), 5e4, 1e-6);
  }
}

}  // namespace
}  // namespace fluxarium::reservoir
