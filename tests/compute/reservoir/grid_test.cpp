#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <tuple>

#include "compute/reservoir/case/units.h"
#include "compute/reservoir/grid/faces.h"
#include "compute/reservoir/grid/geometry.h"
#include "compute/reservoir/grid/overlap.h"
#include "compute/reservoir/grid/peaceman.h"
#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {
namespace {

constexpr double kRounding = 1e-10;

/// Flat boxes of unit permeability, with their top at depth zero.
Grid boxes(glm::ivec3 size, glm::dvec3 cell = {10, 20, 2}, const std::vector<int>& inactive = {}) {
  Grid grid{.size = size};
  for (int j = 0; j <= size.y; ++j) {
    for (int i = 0; i <= size.x; ++i) {
      grid.pillars.insert(grid.pillars.end(), {i * cell.x, j * cell.y, 0, i * cell.x, j * cell.y, 1});
    }
  }
  const int places = size.x * size.y * size.z;
  grid.corners.resize(8 * static_cast<std::size_t>(places));
  for (int place = 0; place < places; ++place) {
    const glm::ivec3 index = grid.indexOfPlace(place);
    for (int corner = 0; corner < 8; ++corner) {
      grid.corners[cornerSlot(size, index, corner)] = (index.z + (corner >> 2)) * cell.z;
    }
    const bool active = std::ranges::count(inactive, place) == 0;
    grid.cellOfPlace.push_back(active ? grid.cellCount() : -1);
    if (active) {
      grid.placeOfCell.push_back(place);
    }
  }
  grid.netToGross.assign(grid.cellCount(), 1);
  grid.permeability.fill(grid.netToGross);
  return grid;
}

/// Deepens each corner by what `by` gives for its place and its node.
void sink(Grid& grid, const std::function<double(glm::ivec3, glm::ivec3)>& by) {
  for (int place = 0; place < grid.size.x * grid.size.y * grid.size.z; ++place) {
    const glm::ivec3 index = grid.indexOfPlace(place);
    for (int corner = 0; corner < 8; ++corner) {
      grid.corners[cornerSlot(grid.size, index, corner)] +=
          by(index, index + glm::ivec3{corner & 1, (corner >> 1) & 1, corner >> 2});
    }
  }
}

/// Two cells with inactive places of these thicknesses between them.
Grid sandwich(const std::vector<double>& filling) {
  std::vector<int> inactive;
  std::vector<double> depths{0, 2};
  for (const double thickness : filling) {
    inactive.push_back(static_cast<int>(depths.size()) - 1);
    depths.push_back(depths.back() + thickness);
  }
  depths.push_back(depths.back() + 2);
  Grid grid = boxes({1, 1, filling.size() + 2}, {10, 20, 0}, inactive);
  sink(grid, [&](glm::ivec3, glm::ivec3 node) { return depths[node.z]; });
  return grid;
}

void expectFaces(const std::vector<Face>& faces, const std::vector<Face>& expected) {
  ASSERT_EQ(faces.size(), expected.size());
  for (std::size_t i = 0; i < faces.size(); ++i) {
    EXPECT_EQ(std::tie(faces[i].from, faces[i].to, faces[i].axis),
              std::tie(expected[i].from, expected[i].to, expected[i].axis));
    EXPECT_NEAR(faces[i].transmissibility, expected[i].transmissibility, kRounding) << "face " << i;
  }
}

std::string errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

/// Between upright pillars a unit apart; -1 if there is no overlap.
double sharedArea(const Side& a, const Side& b) {
  const auto area = overlapOf(a, b, Pillar{}, Pillar{.top = {0, 1, 0}});
  return area ? std::abs(area->x) : -1;
}

TEST(Geometry, CornersLieOnLeaningPillarsAndAPillarOfNoHeightIsUpright) {
  Grid grid = boxes({1, 1, 1});
  grid.pillars[3] = 0.5;
  grid.pillars[6 + 3] = 99;
  grid.pillars[6 + 5] = 0;

  const Corners corners = cornersOf(grid, 0);

  EXPECT_EQ(corners[4], glm::dvec3(1, 0, 2));
  EXPECT_EQ(corners[5], glm::dvec3(10, 0, 2));
  EXPECT_EQ(corners[2], glm::dvec3(0, 20, 0));
}

TEST(Overlap, HasTheAreaOfATriangleARhombusOrAHexagon) {
  const Side flat{{0, 0}, {2, 2}};
  EXPECT_NEAR(sharedArea(flat, {{1, 3}, {5, 7}}), 0.25, kRounding);
  EXPECT_NEAR(sharedArea(flat, {{0, 0}, {0, 2}}), 1, kRounding);
  EXPECT_NEAR(sharedArea(flat, {{-1, 1}, {1, 3}}), 1.5, kRounding);
  // These share nothing on either pillar.
  EXPECT_NEAR(sharedArea(flat, {{-5, 5}, {-4, 6}}), 0.2, kRounding);
  EXPECT_NEAR(sharedArea({{5, -5}, {6, -4}}, flat), 0.2, kRounding);
}

TEST(Overlap, IsEmptyForSidesThatOnlyTouchOrHaveNoHeight) {
  const Side flat{{0, 0}, {2, 2}};
  EXPECT_EQ(sharedArea(flat, {{2, 2}, {3, 3}}), -1);
  EXPECT_EQ(sharedArea(flat, {{2, 4}, {3, 5}}), -1);
  EXPECT_EQ(sharedArea(flat, {{1, 1}, {1, 1}}), -1);
}

TEST(Faces, OfBoxesAreHarmonicAndOnlySidesFeelNetToGross) {
  Grid grid = boxes({2, 2, 2}, {10, 20, 2}, {3, 5, 6, 7});
  grid.permeability = {{{2, 3, 9, 9}, {4, 9, 6, 9}, {1, 9, 9, 3}}};
  grid.netToGross[0] = 0.5;

  expectFaces(
      findFaces(grid),
      {{0, 1, 0, 40 / (5 / 1.0 + 5 / 3.0)}, {0, 2, 1, 20 / (10 / 2.0 + 10 / 6.0)}, {0, 3, 2, 200 / (1 + 1 / 3.0)}});
}

TEST(Faces, ThatImpermeableRockSealsAreListedWithZero) {
  Grid grid = boxes({3, 1, 1});
  grid.permeability[0] = {0, 0, 1};
  expectFaces(findFaces(grid), {{0, 1, 0, 0}, {1, 2, 0, 0}});
}

TEST(Faces, FollowTheDipInEitherHandedness) {
  for (const double width : {10.0, -10.0}) {
    Grid grid = boxes({2, 1, 1}, {width, 20, 2});
    sink(grid, [](glm::ivec3, glm::ivec3 node) { return 5.0 * node.x; });
    expectFaces(findFaces(grid), {{0, 1, 0, 40 * 10 / (10.0 * 10 + 5 * 5)}});
  }
}

TEST(Faces, CrossAFaultInProportionToTheOverlapAndSkipInactiveCells) {
  for (int axis = 0; axis < 2; ++axis) {
    glm::ivec3 size{1, 1, 3};
    size[axis] = 2;
    Grid grid = boxes(size, {10, 10, 2}, {2});
    sink(grid, [axis](glm::ivec3 index, glm::ivec3) { return -2.5 * index[axis]; });

    expectFaces(findFaces(grid), {{0, 2, axis, 1.5}, {0, 4, axis, 0.5}, {1, 2, 2, 50}, {2, 4, 2, 50}});
  }
}

TEST(Faces, OfAScissorFaultAddUpToTheWholeSide) {
  constexpr int kLayers = 9;
  Grid grid = boxes({2, 1, kLayers});
  sink(grid, [](glm::ivec3 index, glm::ivec3 node) { return index.x * (9.0 * node.y - 4.3); });

  double sum = 0;
  int count = 0;
  for (const Face& face : findFaces(grid)) {
    if (face.from == kLayers - 1 && face.axis == 0) {
      sum += face.transmissibility;
      ++count;
    }
  }
  EXPECT_EQ(count, 7);
  EXPECT_NEAR(sum, 20.0 * 2 / 10, kRounding);
}

TEST(Faces, CarryNothingWhereTwoPillarsAreOne) {
  Grid grid = boxes({2, 1, 1});
  std::copy_n(&grid.pillars[6], 6, &grid.pillars[24]);
  expectFaces(findFaces(grid), {{0, 1, 0, 0}});
}

TEST(Faces, DoNotCrossAGapBetweenLayers) {
  Grid grid = boxes({1, 1, 2});
  grid.corners[cornerSlot(grid.size, {0, 0, 1}, 3)] += 0.01;
  EXPECT_TRUE(findFaces(grid).empty());
}

TEST(Faces, CrossAPlaceOfNoThicknessOnlyWithPinch) {
  EXPECT_TRUE(findFaces(sandwich({0})).empty());
  expectFaces(findFaces(sandwich({0}), Pinch{}), {{0, 1, 2, 100}});
  EXPECT_TRUE(findFaces(sandwich({0.1}), Pinch{.threshold = 0.2}).empty());
}

TEST(Faces, CrossWhatMinpvTookAndAnyThinPlacesBesideIt) {
  const std::vector<bool> first{false, true, false, false};
  const std::vector<bool> both{false, true, true, false};
  const Pinch pinch{.threshold = 0.2};
  const Pinch noGap{.threshold = 0.2, .noGap = true};

  expectFaces(findFaces(sandwich({3, 3}), std::nullopt, both), {{0, 1, 2, 100}});
  expectFaces(findFaces(sandwich({3, 0.1}), pinch, first), {{0, 1, 2, 100}});
  expectFaces(findFaces(sandwich({3, 0.1}), noGap, both), {{0, 1, 2, 100}});
  EXPECT_TRUE(findFaces(sandwich({3, 0.1}), std::nullopt, first).empty());
  EXPECT_TRUE(findFaces(sandwich({3, 0.3}), pinch, first).empty());
  EXPECT_TRUE(findFaces(sandwich({3, 3}), noGap, both).empty());
}

TEST(Faces, NameACellWhoseShapeIsImpossible) {
  const auto errorWith = [](int corner, double depth) {
    Grid grid = boxes({2, 1, 2});
    grid.corners[cornerSlot(grid.size, {1, 0, 0}, corner)] = depth;
    return errorOf([&] { findFaces(grid); });
  };
  EXPECT_EQ(errorWith(1, 2.5), "cell (2, 1, 1) is inside out: a corner of its bottom lies above its top");
  EXPECT_EQ(errorWith(5, 2.5), "cell (2, 1, 1) reaches into cell (2, 1, 2)");
  EXPECT_EQ(errorWith(5, std::numeric_limits<double>::quiet_NaN()),
            "cell (2, 1, 1) has a corner that is not a finite number");
}

TEST(Peaceman, GivesTheFactorOfSpe1sWells) {
  constexpr DeckUnits kUnits = unitsOf(UnitSystem::Field);
  const double foot = kUnits.length.inSi;
  Grid grid = boxes({1, 1, 1}, glm::dvec3{1000, 1000, 20} * foot);
  grid.permeability.fill({500 * kUnits.permeability.inSi});

  EXPECT_NEAR(connectionFactor(grid, 0, 0.5 * foot, 0) / kUnits.transmissibility.inSi, 10.6103, 1e-4);
}

TEST(Peaceman, SeesAnisotropicRockAsAStretchedCellAndHeedsSkinAndNetToGross) {
  Grid grid = boxes({1, 1, 1});
  grid.permeability = {{{1}, {4}, {9}}};
  grid.netToGross = {0.5};
  const double radius = 0.28 * std::sqrt(2 * 100 + 400 / 2.0) / (std::numbers::sqrt2 * 1.5);

  EXPECT_NEAR(connectionFactor(grid, 0, 0.2, 3), 2 * std::numbers::pi * 2 / (std::log(radius / 0.1) + 3), kRounding);
  grid.permeability[1] = {0};
  EXPECT_EQ(connectionFactor(grid, 0, 0.2, 3), 0);
}

TEST(Peaceman, RefusesASkinOrADiameterThatLeavesNoFactor) {
  const Grid grid = boxes({1, 1, 1});
  EXPECT_EQ(errorOf([&] { connectionFactor(grid, 0, 0.2, -4); }),
            "cell (1, 1, 1) is too narrow for a well 0.2 m wide with a skin of -4; the skin must exceed -3.44");
  EXPECT_EQ(errorOf([&] { connectionFactor(grid, 0, 0, 0); }), "a well's diameter must be more than zero, not 0 m");
}

}  // namespace
}  // namespace fluxarium::reservoir
