#include "compute/scan/carving.h"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <random>

#include "compute/scene/mesh_measures.h"
#include "compute/scene/voxel_solid.h"
#include "tests/compute/scene/error_of.h"

namespace fluxarium {
namespace {

using testing::HasSubstr;

constexpr Box3 kRegion{{-1, -1, -1}, {3, 3, 3}};

/// A wall of ID 7 at x = 10, with free space before it.
Scan wall() {
  return {0.1, {{{0, 0, 0}, {10, 20, 20}, kFree}, {{10, 0, 0}, {11, 20, 20}, kOccupied + 7}}};
}

/// As a ray leaves it, that has gone on behind the wall.
Scan pierced(int width) {
  Scan scan = wall();
  scan.blocks.push_back({{10, 8, 8}, {15, 8 + width, 8 + width}, kFree});
  return scan;
}

TEST(Carving, AWallGrowsBackwardsToItsDepthAndNeverIntoFreeSpace) {
  const VoxelMask mask = carve(wall(), {.region = kRegion, .depth = 0.3});

  for (int x = 0; x < 20; ++x) {
    EXPECT_EQ(mask.at({x, 10, 10}), x >= 10 && x < 13) << x;
  }
}

TEST(Carving, WithNoDepthAllThatIsUnseenIsSolid) {
  const VoxelMask mask = carve(wall(), {.region = kRegion});

  EXPECT_EQ(std::ranges::count(mask.values, 0), 10 * 20 * 20);
  EXPECT_EQ(mask.values.size(), 40 * 40 * 40);
}

TEST(Carving, HolesAreClosedUpToTheirWidthAndNoWider) {
  for (int pinholes = 0; pinholes <= 4; ++pinholes) {
    for (int width = 1; width <= 5; ++width) {
      const VoxelMask mask = carve(pierced(width), {.region = kRegion, .depth = 0, .pinholes = pinholes});

      EXPECT_EQ(std::ranges::count(mask.values, 1), 400 - (width <= pinholes ? 0 : width * width))
          << pinholes << ' ' << width;
    }
  }
}

TEST(Carving, IdsChooseVoxelsAndWhatIsAddedToThem) {
  Scan scan = pierced(1);
  scan.blocks.push_back({{2, 2, 2}, {4, 4, 4}, kOccupied + 9});
  const auto count = [&](double id) {
    return std::ranges::count(carve(scan, {.region = kRegion, .depth = 0, .pinholes = 2, .ids = {id}}).values, 1);
  };

  EXPECT_EQ(count(7), 400);
  EXPECT_EQ(count(9), 8);
  EXPECT_EQ(count(8), 0);
}

TEST(Carving, ALayerIsThatOfTheWhole) {
  const Carving whole{.region = kRegion, .depth = 0.2, .pinholes = 2};
  Carving layer = whole;
  layer.height = 0.85;
  const VoxelMask all = carve(pierced(2), whole);
  const VoxelMask cut = carve(pierced(2), layer);

  ASSERT_EQ(cut.begin.z, 8);
  ASSERT_EQ(cut.end.z, 9);
  EXPECT_EQ(cut.at({10, 8, 8}), 1);
  forEachVoxel(cut.begin, cut.end, [&](glm::ivec3 voxel) { ASSERT_EQ(cut.at(voxel), all.at(voxel)); });
}

TEST(Carving, TooManyVoxelsAreRefusedBeforeAnyIsMade) {
  EXPECT_THAT(test::errorOf([] {
                carve(wall(), {.region = {{0, 0, 0}, {1e3, 1e3, 1e3}}});
              }),
              HasSubstr("voxels of 100 mm are too many"));
}

TEST(VoxelsFile, IsReadAsEditorsSaveItAndRefusedIfCutShort) {
  const std::string text = "fluxarium-voxels 1\nsize 0.05\n-2 0 3 4 1:12\n7 1 3 2:0\nend\n";
  const Scan scan = parseVoxels(text, "a");

  EXPECT_EQ(scan, (Scan{0.05,
                        {{{-2, 0, 3}, {2, 1, 4}, kFree},
                         {{2, 0, 3}, {3, 1, 4}, kOccupied + 12},
                         {{7, 1, 3}, {9, 2, 4}, kOccupied}}}));
  EXPECT_EQ(voxelsText(scan), text);
  EXPECT_EQ(parseVoxels(
                "\xEF\xBB\xBF# mine\r\nfluxarium-voxels 1\r\n\r\nsize\t0.05 \r-2 0 3  4 1:12\r\n7 1 3 2:0\r\nend", "a"),
            scan);
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    EXPECT_THAT(test::errorOf([&] { parseVoxels(text.substr(0, size), "a"); }), testing::StartsWith("a:")) << size;
  }
  EXPECT_THAT(test::errorOf([] { parseVoxels("fluxarium-voxels 2\n", "a"); }), HasSubstr("update Fluxarium"));
}

TEST(VoxelSolid, AgreesWithABruteForceSearchOfItsVoxels) {
  std::mt19937 random{5};
  std::uniform_real_distribution<double> anywhere{-1.2, 1.4};
  VoxelMask mask{0.1, {-6, -5, -4}, {9, 8, 7}};
  forEachVoxel(mask.begin, mask.end,
               [&](glm::ivec3 voxel) { mask[voxel] = voxel.x > 2 || (voxel.z < -1 && random() % 3 == 0) ? 1 : 0; });
  const VoxelSolid solid{mask};

  EXPECT_NEAR(signedVolume(solid.surface()), solid.volume(), 1e-9);
  EXPECT_NEAR(solid.cover({glm::dvec3{-2}, glm::dvec3{2}}) * 64, solid.volume(), 1e-9);
  for (int sample = 0; sample < 500; ++sample) {
    const glm::dvec3 point{anywhere(random), anywhere(random), anywhere(random)};
    const unsigned char own = mask.at(glm::floor(point / 0.1));
    double nearest = 1e9;
    forEachVoxel(mask.begin - 1, mask.end + 1, [&](glm::ivec3 voxel) {
      const glm::dvec3 closest = glm::clamp(point, 0.1 * glm::dvec3{voxel}, 0.1 * glm::dvec3{voxel + 1});
      nearest = mask.at(voxel) != own ? std::min(nearest, glm::distance(point, closest)) : nearest;
    });
    const double sign = own != 0 ? -1 : 1;

    ASSERT_NEAR(solid.signedDistance(point), sign * nearest, 1e-12);
    ASSERT_LE(sign * solid.leastDistance(point), nearest + 1e-12);
    ASSERT_GE(sign * solid.leastDistance(point), std::min(nearest, 0.1) - 1e-12);
    ASSERT_NEAR(solid.signedDistance(point - sign * nearest * solid.outwardNormal(point)), 0, 1e-9);
  }
}

}  // namespace
}  // namespace fluxarium
