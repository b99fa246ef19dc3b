#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "compute/run/start.h"
#include "compute/solvers.h"
#include "tests/compute/reservoir/small_deck.h"
#include "tests/support/executors.h"
#include "tests/support/files.h"

namespace fluxarium {
namespace {

using testing::Each;
using testing::FloatNear;
using testing::IsEmpty;
using testing::IsNan;

class ProfileAlongLine : public test::OnEachExecutor {
protected:
  void start(const ScenePtr& scene, std::int64_t steps) {
    scene_ = scene;
    simulation_ = startSimulation(*scene, executor());
    simulation_->advance({.steps = steps}, samples_, {});
  }
  void view(const std::string& key, const std::string& value) {
    Document document = scene_->document;
    document.assign("view." + key + "=" + value);
    scene_ = readScene(document);
    simulation_->retune(scene_->model);
  }
  Profile along(glm::dvec3 from, glm::dvec3 to) { return simulation_->profile({from, to}); }
  const Samples& samples() const { return samples_; }

  static float at(const Profile& profile, double share) {
    return profile.values.at(std::lround(share * static_cast<double>(profile.values.size() - 1)));
  }

private:
  ScenePtr scene_;
  std::unique_ptr<Simulation> simulation_;
  Samples samples_;
};
RUN_ON_EACH_EXECUTOR(ProfileAlongLine);

TEST_P(ProfileAlongLine, OfAWaveEndsOnWhatAProbeReadsAndHasAGapOutsideTheDomain) {
  start(openScene("line_source", {"domain.cell=2cm", "probe.receiver.at=[2.813, 2.467]"}), 100);
  const float probe = samples().values.back();
  ASSERT_GT(std::abs(probe), 10);

  const Profile profile = along({-1, 2, 0}, {2.813, 2.467, 0});

  EXPECT_EQ(profile.label, "Ez");
  EXPECT_EQ(profile.values.size(), 194);
  EXPECT_NEAR(profile.values.back() / probe, 1, 1e-4);
  EXPECT_THAT(at(profile, 0.25), IsNan());
  EXPECT_EQ(at(profile, 0.28), 0);  // The wave has not come so far.
  EXPECT_THAT(along({0, 0, 0}, {INFINITY, 0, 0}).values, IsEmpty());
}

TEST_P(ProfileAlongLine, OfStillWaterIsHydrostaticAndHasAGapInTheAir) {
  start(openScene("dam_break_2d", {"domain.spacing=2cm", "object.reservoir.max=[1.61, 0.4]", "view.field=pressure"}),
        5);

  const Profile profile = along({0.8, 0, 0}, {0.8, 0.8, 0});

  EXPECT_EQ(profile.unit, "Pa");
  // A fifth of a particle's spacing in head.
  EXPECT_NEAR(at(profile, 0.125), 1000 * 9.81 * 0.3, 40);
  EXPECT_NEAR(at(profile, 0.375), 1000 * 9.81 * 0.1, 40);
  EXPECT_THAT(at(profile, 0.6), IsNan());
  EXPECT_THAT(along({-500, -500, 0}, {-400, 900, 0}).values, Each(IsNan()));
}

TEST_P(ProfileAlongLine, OfAMapIsFreeUpToABoxAndUnknownWithinIt) {
  start(readScene(Document::parse(R"(format = 1
solver = "mapping"
map.voxel = "5 cm"
room.max = [4, 4, 3]
camera.noise = 0
view = { clip = true, clip_height = 2 }
waypoint = [{ name = "a", at = [1, 2, 1.5], look_at = [3, 2, 0.5] },
            { name = "b", at = [1, 2.1, 1.5], look_at = [3, 2, 0.5] }]
object = [{ name = "box", shape = "box", min = [2.52, 1, 0], max = [3.5, 3, 0.62] }]
)",
                                  "box")),
        3);

  const Profile through = along({2.025, 2.02, 0.4}, {3.025, 2.02, 0.4});
  view("field", "height");
  const Profile over = along({2.025, 2.02, 0.4}, {3.025, 2.02, 0.4});

  EXPECT_LT(at(through, 0.2), 0.5);
  EXPECT_GT(at(through, 0.5), 0.5);
  EXPECT_THAT(at(through, 0.8), IsNan());
  EXPECT_NEAR(at(over, 0.2), 0.025, 0.026);  // The floor lies between two layers of voxels.
  EXPECT_NEAR(at(over, 0.8), 0.65, 1e-6);
}

TEST_P(ProfileAlongLine, OfAReservoirGivesTheCellsThatItCrossesOrPassesOver) {
  const test::TemporaryFolder folder;
  test::writeFile(folder / "SMALL.DATA",
                  test::smallDeck({{"12*0.2", ".11 .12 .13 .14 .15 .16 .21 .22 .23 .24 .25 .26"}}));
  start(openScene((folder / "SMALL.DATA").string(), {"view.field=porosity", "view.exaggeration=5"}), 0);

  const Profile lower = along({-100, 50, 25}, {300, 50, 25});
  const Profile down = along({250, 150, 100}, {250, 150, 0});

  EXPECT_THAT(at(lower, 0.2), IsNan());
  EXPECT_FLOAT_EQ(at(lower, 0.3), 0.21F);
  EXPECT_FLOAT_EQ(at(lower, 0.6), 0.22F);
  EXPECT_FLOAT_EQ(at(lower, 1), 0.23F);
  EXPECT_FLOAT_EQ(at(down, 0.45), 0.16F);
  EXPECT_FLOAT_EQ(at(down, 0.55), 0.26F);
  EXPECT_THAT(along({110, 110, 900}, {190, 190, 900}).values, Each(FloatNear(0.15F, 1e-6F)));
  view("slice_k", "[2, 2]");
  EXPECT_THAT(along({110, 110, 900}, {190, 190, 900}).values, Each(FloatNear(0.25F, 1e-6F)));
}

}  // namespace
}  // namespace fluxarium
