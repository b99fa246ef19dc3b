#include "compute/reservoir/examples/examples.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "compute/reservoir/deck/deck_reader.h"
#include "compute/reservoir/examples/geology.h"
#include "compute/reservoir/grid/peaceman.h"
#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {
namespace {

std::shared_ptr<const Case> caseOf(std::string_view name, double cell) {
  return readDeckText(exampleDeck(name, cell), "EXAMPLE");
}

std::shared_ptr<const Case> anticline() {
  return caseOf("faulted_anticline", 120);
}

double poreVolumeOf(const Case& deck) {
  return std::accumulate(deck.grid.poreVolume.begin(), deck.grid.poreVolume.end(), 0.0);
}

void expectTheSameWell(Well a, Well b) {
  EXPECT_FALSE(a.connections.empty()) << a.name;
  EXPECT_FALSE(b.connections.empty()) << a.name;
  b.head = a.head;
  b.referenceDepth = a.referenceDepth;
  a.connections.clear();
  b.connections.clear();
  EXPECT_TRUE(a == b) << a.name;
}

class EachExample : public testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Examples, EachExample, testing::Values("five_spot", "gas_injection", "faulted_anticline"),
                         [](const auto& test) { return std::string{test.param}; });

TEST_P(EachExample, IsSmallAndReportsOftenAtItsUsualSize) {
  const Example& example = exampleNamed(GetParam());
  const auto deck = caseOf(example.name, example.cell);

  EXPECT_EQ(deck->grid.size, example.size(example.cell));
  EXPECT_LE(deck->grid.cellCount(), 6000);
  EXPECT_GE(deck->schedule.size(), 100U);
  EXPECT_EQ(deck->warnings, std::vector<std::string>{});
}

TEST_P(EachExample, KeepsItsPoreVolumeWhenRefined) {
  const double cell = exampleNamed(GetParam()).cell;
  // Cells sample the channels and the rim at their centres.
  EXPECT_NEAR(poreVolumeOf(*caseOf(GetParam(), cell)) / poreVolumeOf(*caseOf(GetParam(), 0.7 * cell)), 1, 0.02);
}

TEST_P(EachExample, KeepsItsWellsFromTheCoarsestCellsToTheUsualOnes) {
  const auto coarse = caseOf(GetParam(), kCoarsestExampleCell);
  const auto fine = caseOf(GetParam(), exampleNamed(GetParam()).cell);
  const std::vector<Well>& coarseWells = coarse->schedule.back().conditions->wells;
  const std::vector<Well>& fineWells = fine->schedule.back().conditions->wells;

  EXPECT_EQ(coarse->schedule.back().end, fine->schedule.back().end);
  ASSERT_EQ(coarseWells.size(), fineWells.size());
  std::set<int> columns;
  for (std::size_t well = 0; well < fineWells.size(); ++well) {
    expectTheSameWell(coarseWells[well], fineWells[well]);
    columns.insert(coarse->grid.placeAt({coarseWells[well].head, 0}));
  }
  EXPECT_EQ(columns.size(), coarseWells.size());
}

TEST(Anticline, HasARimFaultsThreeFluidsAndALateWell) {
  const auto deck = anticline();
  const Grid& grid = deck->grid;
  std::set<std::pair<int, int>> faults;
  for (const Face& face : deck->faces) {
    const glm::ivec3 from = grid.indexOfCell(face.from);
    if (face.axis < 2 && from.z != grid.indexOfCell(face.to).z) {
      faults.emplace(face.axis, from[face.axis]);
    }
  }

  EXPECT_EQ(faults.size(), 3U);
  EXPECT_EQ(grid.cellOfPlace.front(), -1);
  EXPECT_TRUE(std::ranges::any_of(deck->initial, [](const InitialCell& cell) { return cell.gas > 0.7; }));
  EXPECT_TRUE(std::ranges::any_of(deck->initial, [](const InitialCell& cell) { return cell.gas + cell.water < 0.3; }));
  EXPECT_TRUE(std::ranges::any_of(deck->initial, [](const InitialCell& cell) { return cell.water > 0.99; }));
  EXPECT_EQ(deck->schedule.front().conditions->wells.back().status, Well::Status::Absent);
  EXPECT_EQ(deck->schedule.back().conditions->wells.back().status, Well::Status::Open);
}

TEST(Anticline, GivesANewWellTheFactorsThatCompdatGivesItsOwn) {
  const auto deck = anticline();
  int count = 0;
  for (const Well& well : deck->schedule.back().conditions->wells) {
    for (const Connection& connection : well.connections) {
      EXPECT_NEAR(connectionFactor(deck->grid, connection.cell, 0.2, 0) / connection.factor, 1, 1e-9) << well.name;
      ++count;
    }
  }
  EXPECT_EQ(count, 4 * 3 + 3 * 6);
}

TEST(Geology, ALayerOfNoThicknessHasNoCellsThoughRoundingGivesItAVolume) {
  const Geology geology{
      .extent = {300, 300},
      .blocks = {1, 1, 3},
      .usualCell = 100,
      .depth = [](glm::dvec3 at, glm::dvec2) { return 2000 + 7 * undulation(at, 0) + 5 * std::round(2 * at.z); },
      .stone = [](glm::dvec3) { return Stone{.permeability = 100}; },
      .shift =
          [](glm::dvec2 at, double depth) {
            return glm::dvec2{0.7 * at.y, 0.3 * at.x} * (depth - 2000);
          }};
  const auto deck =
      readDeckText(runspecText("Pinched", geology.size(100), Fluids::DeadOil, 1) + geology.gridText(100) +
                       "PINCH\n/\n" + propsText(Fluids::DeadOil) +
                       solutionText({.datum = 2000, .pressure = 200, .waterContact = 2200}) + "SCHEDULE\nTSTEP\n1 /\n",
                   "PINCHED");

  EXPECT_EQ(deck->grid.cellCount(), 2 * 9);
  EXPECT_EQ(std::ranges::count(deck->faces, 2, &Face::axis), 9);
}

TEST(Examples, RefuseAnUnknownNameOrAnImpossibleSize) {
  EXPECT_THROW(exampleDeck("nine_spot", 25), InputError);
  EXPECT_THROW(exampleDeck("five_spot", 0), InputError);
  EXPECT_THROW(exampleDeck("five_spot", 201), InputError);
  EXPECT_THROW(exampleDeck("five_spot", std::nan("")), InputError);
  EXPECT_THROW(benchFiveSpot(2, 3, 1, 30), InputError);
}

TEST(BenchFiveSpot, HasTheRockThatTheReferenceScriptWrites) {
  const std::string text = benchFiveSpot(15, 15, 3, 365);

  EXPECT_NE(text.find("PERMX\n800.5 1595 1258 614.1 266.9 254.2 127.9 54.14 68.93 81.94"), std::string::npos);
  EXPECT_NE(text.find("51.92 36.33 29.42 78.04 150.1 /\nCOPY"), std::string::npos);
  EXPECT_NE(text.find("TSTEP\n12*30 5 /"), std::string::npos);
}

}  // namespace
}  // namespace fluxarium::reservoir
