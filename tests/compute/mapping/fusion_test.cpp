#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "compute/device/buffer.h"
#include "compute/mapping/map/mark_rays.h"
#include "compute/scene/input_error.h"
#include "tests/compute/mapping/map_rig.h"
#include "tests/support/executors.h"

namespace fluxarium {
namespace {

using namespace mapping;
using namespace test;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// The voxels of a segment, found with no stepping: it is cut at every face, and each piece's middle is looked up.
void addCrossed(glm::dvec3 from, glm::dvec3 to, std::set<Key>& crossed) {
  std::vector<double> cuts{0};
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::minmax(from[axis], to[axis]);
    for (int face = static_cast<int>(std::floor(low)) + 1; face <= high; ++face) {
      cuts.push_back((face - from[axis]) / (to[axis] - from[axis]));
    }
  }
  std::ranges::sort(cuts);
  for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
    crossed.insert(keyOf(glm::floor(from + (to - from) * ((cuts[cut - 1] + cuts[cut]) / 2))));
  }
}

/// The update rule in its plainest form.
void fusePlainly(const CameraFrame& frame, const MapSettings& settings, std::map<Key, float>& logOdds) {
  const SensorModel& sensor = settings.sensor;
  const glm::dvec3 eye = glm::vec3{frame.worldFromCamera[3]};
  std::set<Key> hit;
  std::set<Key> touched;
  for (int v = 0; v < frame.depth.height; ++v) {
    for (int u = 0; u < frame.depth.width; ++u) {
      const double z = frame.depth.pixels[v * frame.depth.width + u] / frame.unitsPerMetre;
      if (z == 0) {
        continue;
      }
      const Intrinsics& lens = frame.intrinsics;
      glm::dvec3 point =
          glm::vec3{frame.worldFromCamera * glm::dvec4{(u - lens.cx) * z / lens.fx, (v - lens.cy) * z / lens.fy, z, 1}};
      if (glm::distance(point, eye) <= sensor.range) {
        hit.insert(keyOf(glm::floor(point / settings.voxelSize)));
      } else {
        point = glm::vec3{eye + glm::normalize(point - eye) * sensor.range};
      }
      addCrossed(eye / settings.voxelSize, point / settings.voxelSize, touched);
    }
  }
  touched.insert(hit.begin(), hit.end());
  for (const Key key : touched) {
    logOdds[key] = std::clamp(logOdds[key] + logOddsOf(hit.contains(key) ? sensor.hit : sensor.miss),
                              logOddsOf(sensor.clampMin), logOddsOf(sensor.clampMax));
  }
}

class Fusion : public OnEachExecutor {
protected:
  static Voxel at(VoxelMap& map, glm::dvec3 point) {
    const auto snapshot = map.currentSnapshot();
    return snapshot->view().voxelAt(snapshot->view().voxelOf(point));
  }

  void expectThePlainRule(const MapSettings& settings) {
    VoxelMap map{executor(), settings};
    std::map<Key, float> expected;
    for (const unsigned seed : {1, 2, 3, 1, 1, 1, 1, 1, 4}) {
      fuse(map, roughFrame(seed));
      fusePlainly(roughFrame(seed), settings, expected);
    }
    const Voxels voxels = readVoxels(executor(), map.view());
    int right = 0;
    for (const auto& [key, voxel] : voxels) {
      const auto found = expected.find(key);
      right += found != expected.end() && found->second == voxel.logOdds ? 1 : 0;
      ASSERT_EQ(voxel.occupancy == Occupancy::Occupied, voxel.logOdds >= logOddsOf(settings.sensor.threshold));
    }
    // A ray that passes within 1e-5 voxels of an edge may go round either side of it.
    ASSERT_GT(expected.size(), 10'000);
    EXPECT_GE(right, 0.9998 * static_cast<double>(std::max(expected.size(), voxels.size())));
    EXPECT_EQ(map.counts().occupied + map.counts().free, voxels.size());
  }
};

TEST(SensorModel, TheDefaultsAreOctoMaps) {
  const SensorModel sensor;
  EXPECT_FLOAT_EQ(logOddsOf(sensor.hit), 0.8472978F);
  EXPECT_FLOAT_EQ(logOddsOf(sensor.miss), -0.4054651F);
  EXPECT_FLOAT_EQ(logOddsOf(sensor.clampMin), -2.0000279F);
  EXPECT_FLOAT_EQ(logOddsOf(sensor.clampMax), 3.5110307F);
  EXPECT_EQ(logOddsOf(sensor.threshold), 0);
  EXPECT_NEAR(probabilityOf(0.8472978F), 0.7, 1e-7);
}

TEST(RayWalk, GoesFaceToFaceAndEndsAtItsStartEvenAlongEdgesAndOverItsWholeReach) {
  const std::vector<glm::dvec3> points{{0, 0, 0},          {5, 5, 5},           {-7, 0, 0},           {0.5, -3, 3},
                                       {-1e-20, 1e-20, 9}, {2.25, 2.25, -2.25}, {-1e6, 1e6, 12345.6}, {1e6, 3, -1e6}};
  for (const glm::dvec3& start : points) {
    for (const glm::dvec3& end : points) {
      RayWalk walk{start, end};
      ASSERT_EQ(indexOf(walk.voxel), glm::ivec3{glm::floor(end)});
      int moved = 0;
      for (int step = 0; step < walk.length(); ++step) {
        const glm::ivec3 before = indexOf(walk.voxel);
        walk.stepBack();
        const glm::ivec3 way = glm::abs(indexOf(walk.voxel) - before);
        moved += way.x + way.y + way.z == 1 ? 1 : 0;
      }
      EXPECT_EQ(moved, walk.length());
      EXPECT_EQ(indexOf(walk.voxel), glm::ivec3{glm::floor(start)});
    }
  }
}

TEST_P(Fusion, TiledRaysLeaveTheMarksOfPlainOnesOfNoLengthAndOfMoreThanACodeHolds) {
  const auto marksOf = [](Executor& on, double voxelsPerMetre, const auto& mark) {
    constexpr int kBits = 18;
    const CameraFrame frame = roughFrame(5);
    Buffer<std::uint16_t> pixels{on};
    pixels.assign(frame.depth.pixels);
    DepthImage depth = frame.depthImage();
    depth.raw.pixels = pixels.data();
    Buffer<Key> tags{on, 1 << kBits};
    Buffer<ChunkMarks> marks{on, 1 << kBits};
    Buffer<PixelHit> hits{on, pixels.size()};
    Buffer<MarkCounts> counts{on, 1};
    const MarkTable table{tags.data(), marks.data(), counts.data(), kBits};
    mark(MarkRays{depth, frame.worldFromCamera, voxelsPerMetre, 2.2, table, hits.data()});
    const std::vector<ChunkMarks> found = marks.download();
    std::map<Key, std::vector<std::uint64_t>> byChunk;
    for (std::size_t slot = 0; const Key tag : tags.download()) {
      if (const VoxelBits& crossed = found[slot++].crossed; tag != 0) {
        byChunk[tag].assign(std::begin(crossed.layers), std::end(crossed.layers));
      }
    }
    return byChunk;
  };
  for (const double voxelsPerMetre : {0.001, 0.7, 20.0, 200.0, 1 / 0.003}) {
    const auto plain = marksOf(*makeCpuExecutor(), voxelsPerMetre, [](const MarkRays& rays) {
      for (int pixel = 0; pixel < rays.depth.raw.width * rays.depth.raw.height; ++pixel) {
        rays.cast(pixel, [&rays](const RayWalk& walk) { rays.table.markCrossed(walk); });
      }
    });
    ASSERT_FALSE(plain.empty());
    EXPECT_TRUE(plain ==
                marksOf(executor(), voxelsPerMetre, [this](const MarkRays& rays) { markRays(executor(), rays); }))
        << voxelsPerMetre;
  }
}

TEST_P(Fusion, FollowsThePlainRuleOnBothSidesOfTheOrigin) {
  expectThePlainRule({.voxelSize = 0.05});
}

TEST_P(Fusion, FollowsThePlainRuleWithARangeAndOtherProbabilities) {
  expectThePlainRule(
      {.voxelSize = 0.04,
       .sensor = {.range = 1.7, .hit = 0.9, .miss = 0.3, .clampMin = 0.2, .clampMax = 0.99, .threshold = 0.95}});
}

TEST_P(Fusion, GivesTheBitsOfOneCpuThreadEvenWhenAFrameOutgrowsItsMarks) {
  const std::shared_ptr<Executor> single = makeCpuExecutor(1);
  VoxelMap map{executor(), {.voxelSize = 0.003}};
  VoxelMap reference{*single, {.voxelSize = 0.003}};
  fuse(map, roughFrame(5));
  fuse(reference, roughFrame(5));
  ASSERT_GT(map.counts().chunks, 1 << 15);
  const auto ours = map.currentSnapshot();
  const auto theirs = reference.currentSnapshot();
  EXPECT_TRUE(std::ranges::equal(ours->chunks(), theirs->chunks(), [](const Chunk* a, const Chunk* b) {
    return a->index == b->index && std::ranges::equal(a->logOdds, b->logOdds);
  }));

  const std::size_t swollen = executor().usedBytes();
  for (int frame = 0; frame < 2; ++frame) {
    fuse(map, wallFrame(0));
  }
  EXPECT_LT(executor().usedBytes(), swollen) << "the marks shrink again";

  VoxelMap coarse{executor(), {.voxelSize = 0.2}};  // Many pixels vie to colour each voxel.
  VoxelMap coarseReference{*single, {.voxelSize = 0.2}};
  for (unsigned seed = 0; seed < 12; ++seed) {
    fuse(coarse, roughFrame(seed));
    fuse(coarseReference, roughFrame(seed));
  }
  EXPECT_TRUE(readVoxels(executor(), coarse.view()) == readVoxels(*single, coarseReference.view()));
}

TEST_P(Fusion, AFullyOccupiedVoxelNeedsNineMissesToTurnFree) {
  VoxelMap map{executor(), {.voxelSize = 0.1}};
  const glm::dvec3 onWall{0.05, 0.05, 1.05};
  for (int frame = 0; frame < 10; ++frame) {
    fuse(map, wallFrame(1.05));
  }
  for (int miss = 0; miss < 9; ++miss) {
    ASSERT_EQ(at(map, onWall).occupancy, Occupancy::Occupied) << miss;
    fuse(map, wallFrame(2.05));
  }
  EXPECT_EQ(at(map, onWall).occupancy, Occupancy::Free);
  EXPECT_EQ(at(map, onWall).hits, 10);
  EXPECT_EQ(at(map, {0.05, 0.05, 2.15}).occupancy, Occupancy::Unknown);
}

TEST_P(Fusion, HitsSaturateColoursAreMeansAndTheLastLabelStays) {
  VoxelMap map{executor(), {.voxelSize = 0.25}};
  const glm::dvec3 onWall{0.1, 0.1, 0.6};
  fuse(map, wallFrame(0.6, {200, 0, 10}, 40'000));
  fuse(map, wallFrame(0.6, {100, 50, 10}, 7));
  EXPECT_EQ(at(map, onWall).color, (Rgb{150, 25, 10}));

  CameraFrame bare = wallFrame(0.6);
  bare.color = {};
  for (int frame = 0; frame < 260; ++frame) {
    fuse(map, bare);
  }
  EXPECT_EQ(at(map, onWall).color, (Rgb{150, 25, 10}));
  EXPECT_EQ(at(map, onWall).id, 7);
  EXPECT_EQ(at(map, onWall).hits, 255);
}

TEST_P(Fusion, ImagesOfAnotherSizeCoverTheSameFieldOfView) {
  VoxelMap map{executor(), {.voxelSize = 0.1}};
  CameraFrame frame = wallFrame(1.05);
  frame.color = {2, 1, {{255, 0, 0}, {0, 0, 0}}};
  frame.labels = {1, 2, {3, 4}};
  fuse(map, frame);
  EXPECT_EQ(at(map, {-0.3, -0.2, 1.05}).color, (Rgb{255, 0, 0}));
  EXPECT_EQ(at(map, {-0.3, -0.2, 1.05}).id, 3);
  EXPECT_EQ(at(map, {0.3, 0.2, 1.05}).color, (Rgb{1, 1, 1})) << "pure black stands for no colour";
  EXPECT_EQ(at(map, {0.3, 0.2, 1.05}).id, 4);
}

TEST_P(Fusion, MemoryFollowsWhatWasSeenAndNotTheSpan) {
  VoxelMap map{executor(), {.voxelSize = 0.05}};
  for (int corner = 0; corner < 8; ++corner) {
    fuse(map, roughFrame(2, 2000.0 * glm::dvec3{corner & 1, corner >> 1 & 1, corner >> 2} - 1000.0));
  }
  const glm::ivec3 span = map.view().most - map.view().least;
  EXPECT_GT(std::min({span.x, span.y, span.z}), 40'000);
  EXPECT_EQ(readVoxels(executor(), map.view()).size(), map.counts().occupied + map.counts().free);
  EXPECT_LT(map.usage().deviceBytes, 10'000'000);
}

TEST_P(Fusion, ANewThresholdHoldsAtOnceAndCanBeTakenBack) {
  VoxelMap map{executor(), {.voxelSize = 0.1}};
  fuse(map, roughFrame(1));
  fuse(map, roughFrame(1));
  fuse(map, roughFrame(2));
  const Voxels before = readVoxels(executor(), map.view());
  const auto sure = std::ranges::count_if(before, [](const auto& each) { return each.second.logOdds > 1; });
  ASSERT_LT(sure, map.counts().occupied);

  map.setSensorModel({.threshold = probabilityOf(1)});
  EXPECT_EQ(map.counts().occupied, sure);
  EXPECT_EQ(map.currentSnapshot()->counts(), map.counts());
  map.setSensorModel({});
  EXPECT_TRUE(readVoxels(executor(), map.view()) == before);
}

TEST_P(Fusion, AFrameWithNoReadingsChangesNothing) {
  VoxelMap map{executor(), {}};
  fuse(map, wallFrame(0));
  EXPECT_EQ(map.counts(), MapCounts{});
  EXPECT_EQ(map.currentSnapshot()->frames(), 1);
}

TEST_P(Fusion, APoseThatIsNearlyARotationIsUsedAsGiven) {
  VoxelMap map{executor(), {.voxelSize = 0.01}};
  CameraFrame frame = wallFrame(5);
  frame.worldFromCamera = glm::scale(glm::dmat4{1}, glm::dvec3{1.009});
  frame.intrinsics.cx = 23;
  frame.intrinsics.cy = 15;
  fuse(map, frame);
  EXPECT_EQ(at(map, {0, 0, 5.045}).occupancy, Occupancy::Occupied);
  EXPECT_EQ(at(map, {0, 0, 5.005}).occupancy, Occupancy::Free);
}

TEST_P(Fusion, ABadFrameIsRefusedByItsCauseAndLeavesTheMapAlone) {
  VoxelMap map{executor(), {}};
  fuse(map, roughFrame(1));
  const Voxels before = readVoxels(executor(), map.view());
  const std::vector<std::pair<const char*, void (*)(CameraFrame&)>> faults{
      {"not a rotation", [](CameraFrame& frame) { frame.worldFromCamera[0][0] = 1.02; }},
      {"reflection", [](CameraFrame& frame) { frame.worldFromCamera[1][1] = -1; }},
      {"transposed", [](CameraFrame& frame) { frame.worldFromCamera[0][3] = 2; }},
      {"finite", [](CameraFrame& frame) { frame.worldFromCamera[3][1] = std::nan(""); }},
      {"nearer origin", [](CameraFrame& frame) { frame.worldFromCamera[3][0] = 5e5; }},
      {"depth scale", [](CameraFrame& frame) { frame.unitsPerMetre = 0; }},
      {"than memory holds",
       [](CameraFrame& frame) {
         frame.unitsPerMetre = 0.05;
         frame.intrinsics.fx = 100;
         frame.intrinsics.fy = 100;
       }},
      {"fx", [](CameraFrame& frame) { frame.intrinsics.fx = 0; }},
      {"depth image", [](CameraFrame& frame) { frame.depth = {}; }}};
  for (const auto& [cause, spoil] : faults) {
    CameraFrame frame = wallFrame(1);
    spoil(frame);
    EXPECT_THAT([&] { fuse(map, frame); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
  EXPECT_THAT([&] { map.setSensorModel({.hit = 1}); }, ThrowsMessage<InputError>(HasSubstr("hit")));
  EXPECT_EQ(map.settings().sensor, SensorModel{});
  EXPECT_EQ(map.frames(), 1);
  EXPECT_TRUE(readVoxels(executor(), map.view()) == before);
}

RUN_ON_EACH_EXECUTOR(Fusion);

}  // namespace
}  // namespace fluxarium
