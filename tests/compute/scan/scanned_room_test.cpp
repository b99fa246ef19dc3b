#include <gmock/gmock.h>

#include "compute/fdtd/grid/constants.h"
#include "compute/run/picture_settings.h"
#include "compute/run/results.h"
#include "compute/run/start.h"
#include "compute/solvers.h"
#include "tests/compute/scene/error_of.h"
#include "tests/support/executors.h"
#include "tests/support/files.h"

namespace fluxarium {
namespace {

using testing::HasSubstr;

constexpr double kVoxel = 0.05;
/// No wall lies on a face between voxels.
constexpr glm::dvec3 kLeast{0.02, 0.03, 0.01};
constexpr glm::dvec3 kSize{2.41, 1.74, 1.32};

/// A camera in the middle looks all round, and then at the floor and the ceiling.
constexpr const char* kScanning = R"(solver = "mapping"
map = { voxel = "5 cm", miss = 0.47 }
room = { min = [0.02, 0.03, 0.01], max = [2.43, 1.77, 1.33] }
camera = { width = 120, height = 120, field_of_view = "110 deg", frame_rate = "3 Hz", speed = 0.6, noise = "1 mm" }
run.until = "60 s"
waypoint = [
  { at = [1.3, 0.9, 0.7], look_at = [2.4, 0.9, 0.7] }, { at = [1.2, 1.0, 0.7], look_at = [1.2, 1.7, 0.7] },
  { at = [1.1, 0.9, 0.7], look_at = [0.1, 0.9, 0.7] }, { at = [1.2, 0.8, 0.7], look_at = [1.2, 0.1, 0.7] },
  { at = [1.3, 0.8, 0.7], look_at = [1.5, 0.8, 0.0] }, { at = [1.3, 1.0, 0.7], look_at = [1.5, 1.0, 1.3] }]
)";

class ScannedRoom : public test::OnEachExecutor {
protected:
  ScenePtr sceneOf(const std::string& text, const std::vector<std::string>& assignments = {}) const {
    test::writeFile(folder / "scene.toml", text);
    return openScene(folder / "scene.toml", assignments);
  }

  std::unique_ptr<Simulation> run(const ScenePtr& scene) {
    std::unique_ptr<Simulation> simulation = startSimulation(*scene, executor());
    samples = {};
    while (!simulation->hasReached(*scene->until)) {
      simulation->advance({.until = *scene->until}, samples, {});
    }
    return simulation;
  }

  void scan(const std::vector<std::string>& assignments = {}) {
    const std::unique_ptr<Simulation> scanning = run(sceneOf(kScanning, assignments));
    scanning->exportTo(folder / "room.voxels");
    scanning->exportTo(folder / "room.bt");
  }

  /// Has a ray pass through each wall in a few places.
  void pierce() const {
    Scan scan = readScan(folder / "room.voxels");
    for (const int along : {5, 12, 21}) {
      scan.blocks.push_back({{-9, along, 3}, {60, along + 1, 4}, kFree});
      scan.blocks.push_back({{-9, along + 1, 3}, {60, along + 2, 4}, kFree});
      forEachVoxel({along, along, -9}, {along + 2, along + 2, 5}, [&](glm::ivec3 voxel) {
        scan.blocks.push_back({voxel, voxel + 1, kFree});
      });
    }
    test::writeFile(folder / "room.voxels", voxelsText(scan));
  }

  test::TemporaryFolder folder;
  Samples samples;
};

double cavityFrequency(glm::dvec3 size, glm::dvec3 mode) {
  return 0.5 * fdtd::kSpeedOfLight * glm::length(mode / size);
}

/// Each wall may be up to a voxel nearer than it is.
void expectMode(double frequency, glm::dvec3 mode) {
  EXPECT_GT(frequency, cavityFrequency(kSize, mode));
  EXPECT_LT(frequency, cavityFrequency(kSize - 2 * kVoxel, mode));
}

TEST_P(ScannedRoom, RingsAsTheIdealBoxDoesToWithinAVoxel) {
  scan();
  pierce();
  const std::unique_ptr<Simulation> simulation = run(sceneOf(R"(solver = "fdtd"
domain = { min = [-0.5, -0.5, -0.5], max = [2.9, 2.3, 1.8], cell = "5 cm", pml_cells = 5 }
run.until = "400 ns"
object = [{ shape = "map", file = "room.voxels", material = "metal" }]
source = [{ at = [0.7, 0.55, 0.4], component = ["Ex", "Ey", "Ez"], waveform = "pulse", band = ["80 MHz", "149 MHz"] }]
probe = [{ name = "inside", at = [1.6, 1.1, 0.8] }, { name = "outside", at = [2.62, 0.6, 0.2] }]
monitor = [{ name = "modes", kind = "resonances", at = [1.6, 1.1, 0.8] }]
)"));

  const std::vector<double> frequencies = simulation->results(true)->named("modes").column("frequency");
  ASSERT_GE(frequencies.size(), 3);
  expectMode(frequencies[0], {1, 1, 0});
  expectMode(frequencies[1], {1, 0, 1});
  expectMode(frequencies[2], {0, 1, 1});
  for (std::size_t row = 0; row < samples.times.size(); ++row) {
    ASSERT_EQ(samples.values[2 * row + 1], 0) << "a wave got out";
  }
}

TEST_P(ScannedRoom, ASliceOfItsOctoMapRingsAsTheIdealRectangleDoes) {
  scan();
  const std::unique_ptr<Simulation> simulation = run(sceneOf(R"(solver = "fdtd"
domain = { min = [-0.5, -0.5], max = [2.9, 2.3], cell = "1 cm" }
run.until = "400 ns"
object = [{ shape = "map", file = "room.bt", height = 0.6, material = "metal" }]
source = [{ at = [0.7, 0.55], waveform = "pulse", band = ["80 MHz", "170 MHz"] }]
monitor = [{ name = "modes", kind = "resonances", at = [1.7, 1.1] }]
)"));

  const std::vector<double> frequencies = simulation->results(true)->named("modes").column("frequency");
  ASSERT_EQ(frequencies.size(), 2);
  expectMode(frequencies[0], {1, 1, 0});
  expectMode(frequencies[1], {2, 1, 0});
}

TEST_P(ScannedRoom, HoldsWaterAtTheIdealBoxsLevelToWithinAVoxel) {
  scan();
  pierce();
  // The domain has no walls of its own, so whatever leaks is lost. Viscosity brings the water to rest.
  const std::unique_ptr<Simulation> simulation = run(sceneOf(R"(solver = "sph"
domain = { min = [-0.4, -0.4, -0.4], max = [2.8, 2.2, 1.2], spacing = "10 cm", boundary = "open" }
fluid.viscosity = 0.15
run.until = "4 s"
object = [{ shape = "box", min = [0.1, 0.1, 0.1], max = [1.7, 1.7, 0.9], material = "fluid" },
          { shape = "map", file = "room.voxels", depth = 0.3, unseen = "empty", material = "solid" }]
probe = [{ name = "mass", quantity = "mass" }, { name = "height", quantity = "potential_energy" }]
)"));

  for (const Tally& tally : simulation->tallies()) {
    EXPECT_TRUE(!tally.isLoss || tally.count == 0) << tally.label;
  }
  const double volume = 1.6 * 1.6 * 0.8;
  const double mass = samples.values[samples.values.size() - 2];
  const double fallen = (samples.values[1] - samples.values.back()) / (mass * 9.81);
  EXPECT_NEAR(mass, 998 * volume, 0.01 * mass);
  EXPECT_NEAR(0.5 - fallen, kLeast.z + 0.5 * volume / (kSize.x * kSize.y), kVoxel);  // Of the centre of mass.
}

TEST_P(ScannedRoom, EveryUseMakesASceneThatRunsWhicheverWayIsUp) {
  for (const std::string up : {"z", "-y"}) {
    scan({"map.up=" + up});
    const Survey survey = surveyOf(readScan(folder / "room.voxels"), "room.voxels", "a \"room\"");

    EXPECT_NEAR(survey.floor, up == "z" ? kLeast.z : -kLeast.y - kSize.y, kVoxel);
    EXPECT_NEAR(survey.bounds.size().z, up == "z" ? kSize.z : kSize.y, 2 * kVoxel);
    for (const ScanUse& use : scanUses()) {
      const ScenePtr scene = sceneOf(use.write(survey));
      EXPECT_THAT(scene->title, HasSubstr("a \"room\""));
      EXPECT_EQ(scene->picture->inSpace, use.name != "wifi");
      if (use.name != "wifi-3d") {
        EXPECT_THAT(scene->warnings, testing::IsEmpty()) << use.name;
        const std::unique_ptr<Simulation> simulation = startSimulation(*scene, executor());
        simulation->advance({.steps = 2}, samples, {});
        EXPECT_EQ(simulation->step(), 2);
      }
    }
  }
}

RUN_ON_EACH_EXECUTOR(ScannedRoom);

TEST(ScanShapes, MistakesSayWhatTheMapHas) {
  const auto refusal = [](const std::string& scene, const std::string& assignment) {
    return test::errorOf([&] { openScene(scene, {assignment}); });
  };

  EXPECT_THAT(refusal("wifi_coverage", "object.building.ids=999"), HasSubstr("the map has 1, 2, "));
  EXPECT_THAT(refusal("wifi_coverage", "object.building.ids=1.5"), HasSubstr("whole number"));
  EXPECT_THAT(refusal("wifi_coverage", "object.building.height=9"), HasSubstr("at this height; the map spans"));
  EXPECT_THAT(refusal("wifi_coverage", "object.building.file=a.ply"), HasSubstr("must end in .voxels or .bt"));
  EXPECT_THAT(refusal("flooded_room", "object.room.file=gone.voxels"), HasSubstr("there is no such file"));
  EXPECT_THAT(refusal("flooded_room", "object.room.material=floating"), HasSubstr("a map cannot float"));
}

TEST(ScanShapes, MovingTheRouterDoesNotRestart) {
  const ScenePtr scene = openScene("wifi_coverage");

  EXPECT_FALSE(needsRestart(*scene, *scene->with({{"source.router.at", parseValue("[2, 2]")}})));
  EXPECT_TRUE(needsRestart(*scene, *scene->with({{"object.building.height", Value{0.5}}})));
}

}  // namespace
}  // namespace fluxarium
