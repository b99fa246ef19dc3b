#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "tests/compute/scene/error_of.h"
#include "tests/compute/sph/water_rig.h"
#include "tests/support/executors.h"

namespace fluxarium::sph {
namespace {

using test::Particle;
using test::WaterRig;
using Water = test::OnEachExecutor;
RUN_ON_EACH_EXECUTOR(Water);

constexpr double kWeight = 998 * 9.81;  ///< Of a cubic metre.

constexpr const char* kPool = R"(
domain = { min = [0, 0], max = [0.4, 0.4], spacing = 0.01, boundary = "tank" }
fluid.level = 0.2
run.sample_every = 0.005
probe = [
  { name = "left", quantity = "depth", at = [0.05, 0] },
  { name = "right", quantity = "depth", at = [0.35, 0] },
  { name = "wall", quantity = "depth", at = [0, 0] },
  { name = "floor", quantity = "pressure", at = [0.2, 0] },
  { name = "air", quantity = "pressure", at = [0.2, 0.3] },
  { name = "load", quantity = "force", object = "tank" },
  { name = "tipping", quantity = "moment", object = "tank", at = [0, 0] },
  { name = "mass", quantity = "mass" },
  { name = "kinetic", quantity = "kinetic_energy" },
  { name = "potential", quantity = "potential_energy" },
]
)";

constexpr const char* kColumn = R"(
domain = { min = [0, 0], max = [0.8, 0.6], spacing = 0.01, boundary = "closed" }
object = [{ name = "column", shape = "box", min = [0, 0], max = [0.2, 0.3], material = "fluid" }]
probe = [{ name = "energy", quantity = "energy" }]
)";

TEST_P(Water, ProbesReadAPoolsDepthWeightAndEnergy) {
  WaterRig rig{executor(), kPool};
  rig.runUntil(0.3);

  const double weight = kWeight * 0.4 * 0.2;
  EXPECT_NEAR(rig.last("left"), 0.2, 0.002);
  EXPECT_NEAR(rig.last("wall"), 0.2, 0.002);
  EXPECT_NEAR(rig.meanSince(0.1, "floor"), kWeight * 0.2, 0.02 * kWeight * 0.2);
  EXPECT_EQ(rig.last("air"), 0);
  EXPECT_NEAR(rig.meanSince(0.1, "load.y"), -weight, 0.002 * weight);
  EXPECT_NEAR(rig.meanSince(0.1, "load.x"), 0, 0.002 * weight);
  EXPECT_NEAR(rig.meanSince(0.1, "tipping"), -0.2 * weight, 0.002 * weight);
  EXPECT_NEAR(rig.last("mass"), 998 * 0.4 * 0.2, 1e-4);
  EXPECT_NEAR(rig.last("potential"), 0.1 * weight, 0.001 * weight);
  EXPECT_LT(rig.last("kinetic"), 1e-4 * rig.last("potential"));
}

TEST_P(Water, RowsComeAtLeastOnceAMillisecondFromTimeZero) {
  WaterRig rig{executor(), kColumn};
  const std::vector<double>& times = rig.runUntil(0.02).samples().times;

  EXPECT_EQ(times.front(), 0);
  EXPECT_GE(times.back(), 0.02);
  for (std::size_t row = 1; row < times.size(); ++row) {
    EXPECT_GT(times[row], times[row - 1]);
    EXPECT_LE(times[row] - times[row - 1], 1e-3);
  }
}

TEST_P(Water, ASubmergedSolidFeelsItsBuoyancy) {
  WaterRig rig{executor(), R"(
domain = { min = [0, 0, 0], max = [0.2, 0.2, 0.3], spacing = 0.0125, boundary = "tank" }
fluid.level = 0.2
object = [{ name = "block", shape = "box", min = [0.075, 0.05, 0.05], max = [0.125, 0.15, 0.15], material = "solid" }]
probe = [{ name = "load", quantity = "force", object = "block" }]
run.sample_every = 0.005
)"};
  rig.runUntil(0.15);

  const double buoyancy = kWeight * 0.05 * 0.1 * 0.1;
  EXPECT_NEAR(rig.meanSince(0.05, "load.z"), buoyancy, 0.05 * buoyancy);
  EXPECT_NEAR(rig.meanSince(0.05, "load.x"), 0, 0.01 * buoyancy);
}

TEST_P(Water, ADamOnTheFloorGetsItsWholeLoadAndTheFloorNone) {
  WaterRig rig{executor(), R"(
domain = { min = [0, 0], max = [0.6, 0.4], spacing = 0.02, boundary = "tank" }
object = [
  { name = "water", shape = "box", min = [0, 0], max = [0.3, 0.2], material = "fluid" },
  { name = "dam", shape = "box", min = [0.3, 0], max = [0.42, 0.3], material = "solid" },
]
probe = [
  { name = "dam", quantity = "force", object = "dam" },
  { name = "floor", quantity = "force", object = "tank.bottom" },
  { name = "left", quantity = "force", object = "tank.left" },
]
)"};
  rig.runUntil(0.6);

  const double thrust = kWeight * 0.2 * 0.2 / 2;
  EXPECT_NEAR(rig.meanSince(0.3, "dam.x"), thrust, 0.03 * thrust);
  EXPECT_NEAR(rig.meanSince(0.3, "floor.x"), 0, 0.01 * thrust);
  EXPECT_NEAR(rig.meanSince(0.3, "left.y"), 0, 0.01 * thrust);
  EXPECT_NEAR(rig.meanSince(0.3, "floor.y"), -kWeight * 0.3 * 0.2, 0.03 * thrust);
}

TEST_P(Water, ALightRaftOffTheLatticeStaysWhereItFloats) {
  WaterRig rig{executor(), R"(
domain = { min = [0, 0], max = [0.6, 0.5], spacing = 0.02, boundary = "tank" }
fluid.level = 0.3
object = [{ name = "raft", shape = "box", min = [0.15, 0.295], max = [0.45, 0.395], material = "floating", density = 50 }]
probe = [{ name = "at", quantity = "position", object = "raft" }]
)"};

  for (const double time : {0.1, 0.3, 0.6}) {
    EXPECT_NEAR(rig.runUntil(time).last("at.y"), 0.345, 0.01) << "half a spacing";
  }
}

TEST_P(Water, SplashingLeavesTheVolumeAsItWas) {
  WaterRig rig{executor(), kColumn, {"domain.spacing=0.0125"}};
  rig.runUntil(2).set("fluid.viscosity", "0.02");

  const std::vector<Particle> particles = rig.runUntil(3.5).particles();

  double heights = 0;
  for (const Particle& particle : particles) {
    heights += particle.position.y;
  }
  const double level = 0.2 * 0.3 / 0.8;
  EXPECT_NEAR(2 * heights / static_cast<double>(particles.size()), level, 0.025 * level);
}

TEST_P(Water, SoundSlowsDownAgainOnceGravityHas) {
  WaterRig rig{executor(), kPool, {"domain.spacing=0.02"}};
  const auto nextStep = [&rig] {
    const double before = rig.simulation().time();
    return rig.run(1).simulation().time() - before;
  };
  const double usual = nextStep();

  rig.set("domain.gravity", "[0, -39.24]");
  EXPECT_NEAR(nextStep(), usual / 2, 0.01 * usual);
  rig.set("domain.gravity", "[0, -9.81]");
  EXPECT_NEAR(nextStep(), usual, 0.01 * usual);
}

TEST_P(Water, EveryKindOfWallAndKernelHoldsADamBreakAndMakesNoEnergy) {
  for (const char* choice : {"sph.walls=adami", "sph.walls=dynamic", "sph.kernel=cubic", "sph.scheme=classic"}) {
    WaterRig rig{executor(), kColumn, {choice, "domain.spacing=0.0125", "fluid.viscosity=1e-3"}};
    const double atStart = rig.run(1).samples().values.front();

    rig.runUntil(0.8);

    EXPECT_EQ(rig.tally("lost_particles"), 0) << choice;
    EXPECT_LT(*std::ranges::max_element(rig.samples().values), 1.01 * atStart) << choice;
    EXPECT_GT(rig.last("energy"), 0.3 * atStart) << choice;
  }
}

TEST_P(Water, LiquidNeitherEntersTheFloorNorHoversOverIt) {
  WaterRig rig{executor(), kColumn};

  const std::vector<Particle> particles = rig.runUntil(0.6).particles();

  std::vector<double> lowest(8, 1);
  for (const Particle& particle : particles) {
    EXPECT_TRUE(rig.setup().domain.bounds.contains(particle.position));
    double& inStrip = lowest.at(static_cast<std::size_t>(particle.position.x / 0.1));
    inStrip = std::min(inStrip, particle.position.y);
  }
  EXPECT_LT(*std::ranges::max_element(lowest), 0.75 * 0.01);
}

TEST_P(Water, ADropKeepsItsMomentumAcrossAPeriodicFace) {
  WaterRig rig{executor(), R"(
domain = { min = [0, 0], max = [0.3, 0.3], spacing = 0.01, boundary = "periodic", gravity = [0, 0] }
object = [{ name = "drop", shape = "circle", center = [0.15, 0.15], radius = 0.06, material = "fluid", velocity = [1, -0.5] }]
)"};
  const std::vector<Particle> before = rig.particles();

  const std::vector<Particle> after = rig.runUntil(0.4).particles();

  ASSERT_EQ(after.size(), before.size());
  const glm::dvec3 way = glm::dvec3{1, -0.5, 0} * rig.simulation().time();
  for (std::size_t i = 0; i < after.size(); ++i) {
    const glm::dvec3 error = after[i].position - before[i].position - way;
    ASSERT_LT(std::hypot(std::remainder(error.x, 0.3), std::remainder(error.y, 0.3)), 1e-5);
    ASSERT_TRUE(rig.setup().domain.bounds.contains(after[i].position));
  }
}

TEST_P(Water, AFreeSlipFloorLeavesAStreamAloneAndANoSlipOneSlowsIt) {
  const std::string stream = R"(
domain = { min = [0, 0], max = [0.2, 0.2], spacing = 0.01, boundary = { x = "periodic", bottom = "wall", top = "open" } }
fluid = { level = 0.1, viscosity = 1e-3, velocity = [0.5, 0] }
probe = [{ name = "u", quantity = "velocity", at = [0.1, 0.02] }]
)";
  EXPECT_NEAR((WaterRig{executor(), stream, {"domain.walls=free-slip"}}.runUntil(0.4).last("u.x")), 0.5, 0.005);
  // Stokes's first problem: u = U erf(y / (2 sqrt(nu t))).
  EXPECT_NEAR((WaterRig{executor(), stream, {"sph.artificial_viscosity=0"}}.runUntil(0.4).last("u.x")),
              0.5 * std::erf(0.5), 0.015);
}

TEST_P(Water, AFastStreamFeelsTheDragOfATurbulentBoundaryLayer) {
  WaterRig rig{executor(), R"(
domain = { min = [0, 0], max = [0.2, 0.2], spacing = 0.01, boundary = { x = "periodic", bottom = "wall", top = "open" } }
fluid = { level = 0.1, velocity = [2, 0] }
probe = [{ name = "drag", quantity = "force", object = "tank" }]
)"};
  rig.runUntil(0.03);

  // The logarithmic law, u / v = ln(v y / nu) / 0.41 + 5.2, for a layer as thick as the smoothing length.
  double friction = 0.1;
  for (int round = 0; round < 20; ++round) {
    friction = 2 / (std::log(friction * 0.02 / 1e-6) / 0.41 + 5.2);
  }
  const double drag = 998 * friction * friction * 0.2;
  EXPECT_NEAR(rig.meanSince(0.01, "drag.x"), drag, 0.3 * drag) << "the layer's thickness is known only roughly";
}

TEST_P(Water, TiltingGravityTiltsTheSurfaceWithoutARestart) {
  WaterRig rig{executor(), kPool, {"domain.spacing=0.02", "fluid.viscosity=0.01"}};
  rig.run(10).set("domain.tilt", "15 deg");

  rig.runUntil(2.5);

  EXPECT_NEAR((rig.last("right") - rig.last("left")) / 0.3, std::tan(std::numbers::pi / 12), 0.015);
}

TEST_P(Water, APistonRaisesTheLevelByWhatItSweeps) {
  WaterRig rig{executor(), R"(
domain = { min = [0, 0], max = [0.6, 0.4], spacing = 0.02, boundary = "tank" }
fluid.viscosity = 0.01
probe = [{ name = "level", quantity = "depth", at = [0.45, 0] }, { name = "push", quantity = "force", object = "piston" }]
object = [
  { name = "water", shape = "box", min = [0.1, 0], max = [0.6, 0.16], material = "fluid" },
  { name = "piston", shape = "box", min = [0, 0], max = [0.1, 0.4], material = "solid", motion = { kind = "steady", direction = [1, 0], speed = 0.2, duration = 0.9 } },
]
run.sample_every = 0.02
)"};

  rig.runUntil(2.5);

  EXPECT_NEAR(rig.meanSince(2, "level"), 0.25, 0.005);
  EXPECT_NEAR(rig.meanSince(2, "push.x"), -kWeight * 0.25 * 0.25 / 2, 0.05 * kWeight * 0.25 * 0.25 / 2);
  EXPECT_EQ(rig.tally("lost_particles"), 0);
}

TEST_P(Water, AHeeledBoxRightsItselfIn3d) {
  WaterRig rig{executor(), R"(
domain = { min = [0, 0, 0], max = [0.4, 0.4, 0.4], spacing = 0.025, boundary = "tank" }
fluid = { level = 0.15, viscosity = 0.01 }
object = [{ name = "raft", shape = "box", min = [0.1, 0.1, 0.1], max = [0.3, 0.3, 0.2], material = "floating", density = 499, center_of_mass = [0.2, 0.21, 0.125] }]
probe = [{ name = "turn", quantity = "rotation", object = "raft" }, { name = "lift", quantity = "force", object = "raft" }]
run.sample_every = 0.01
)"};

  rig.runUntil(1.2);

  // The metacentre is 0.2^2 / (12 * 0.05) above the centre of buoyancy, which is where the centre of mass is.
  const double heel = std::atan(0.01 / (0.04 / 0.6));
  EXPECT_NEAR(rig.meanSince(0.6, "turn.x"), -heel, 0.25 * heel);
  EXPECT_NEAR(rig.meanSince(0.6, "turn.y"), 0, 0.1 * heel);
  EXPECT_NEAR(rig.meanSince(0.6, "lift.z"), kWeight * 0.002, 0.03 * kWeight * 0.002);
}

TEST_P(Water, WhatAnInletLetsInAnOutletLetsOut) {
  WaterRig rig{executor(), R"(
domain = { min = [0, 0], max = [0.5, 0.2], spacing = 0.01, boundary = "tank" }
inlet = [{ name = "in", face = "left", min = [0, 0], max = [0, 0.06], speed = 1.2 }]
outlet = [{ name = "out", face = "right" }]
probe = [{ name = "depth", quantity = "depth", at = [0.3, 0] }, { name = "u", quantity = "velocity", at = [0.3, 0.03] }]
)"};
  const auto everIn = [&rig] { return rig.tally("particles") + rig.tally("drained_particles"); };
  const std::int64_t atStart = everIn();

  const std::int64_t drained = rig.runUntil(0.7).tally("drained_particles");
  rig.runUntil(1.2);

  const double perSecond = 0.06 * 1.2 / (0.01 * 0.01);
  EXPECT_NEAR(everIn() - atStart, 1.2 * perSecond, 6) << "a layer";
  EXPECT_NEAR(rig.tally("drained_particles") - drained, 0.5 * perSecond, 0.02 * perSecond);
  EXPECT_NEAR(rig.meanSince(0.7, "depth") * rig.meanSince(0.7, "u.x"), 0.06 * 1.2, 0.003);
  EXPECT_EQ(rig.tally("lost_particles"), 0);

  rig.set("inlet.in.speed", "0");
  const std::int64_t whenShut = everIn();
  rig.run(200);
  EXPECT_EQ(everIn(), whenShut);
}

TEST_P(Water, ParticlesThatLeaveAreCountedToTheLastOne) {
  WaterRig rig{executor(), kPool, {"domain.boundary.bottom=open", "domain.spacing=0.02"}};
  const std::int64_t atStart = rig.tally("particles");

  rig.runUntil(0.15);
  EXPECT_GT(rig.tally("lost_particles"), 0);
  EXPECT_EQ(rig.tally("lost_particles") + rig.tally("particles"), atStart);

  rig.runUntil(0.6);
  EXPECT_EQ(rig.tally("lost_particles"), atStart);
  EXPECT_EQ(rig.last("mass"), 0);
  EXPECT_TRUE(rig.publish().particles.empty());
  EXPECT_TRUE(rig.particles().empty());
}

TEST_P(Water, ABlowUpSaysWhereWhenAndWhatToChangeAndLeavesAPicture) {
  WaterRig rig{executor(), kColumn, {"sph.time_step=2ms"}};

  const std::string message = test::errorOf<Instability>([&] { rig.runUntil(1); });

  for (const char* part : {"at t = ", "near x = ", ", y = ", "Lower sph.time_step to "}) {
    EXPECT_NE(message.find(part), std::string::npos) << message;
  }
  EXPECT_GT(rig.publish().particles.size(), 500);
  const std::int64_t step = rig.simulation().step();
  EXPECT_EQ(test::errorOf<Instability>([&] { rig.run(1); }), message);
  EXPECT_EQ(rig.simulation().step(), step);
}

TEST_P(Water, TheFastestHandStirsWithoutBlowingUp) {
  WaterRig rig{executor(), kPool};
  rig.simulation().touch(Touch{.point = {0.05, 0.1, 0}, .radius = 0.04});
  rig.simulation().touch(Touch{.point = {50, 0.1, 0}, .radius = 0.04});

  rig.runUntil(0.2);

  EXPECT_GT(rig.last("kinetic"), 0.01 * rig.last("potential"));
  EXPECT_GT(rig.last("right"), rig.last("left") + 0.01);
}

TEST_P(Water, OnlyTheSkinOfTheLiquidIsPublishedAndACutLaysMoreBare) {
  WaterRig rig{executor(), R"(
domain = { min = [1, 0, 0], max = [1.4, 0.4, 0.5], spacing = 0.02, boundary = "tank" }
fluid.level = 0.4
view.field = "pressure"
)"};
  const auto cube = [](std::size_t side) { return side * side * side; };

  const WaterRig::Picture whole = rig.publish();
  rig.set("view.clip", "x");
  rig.set("view.clip_at", "1.2");
  const WaterRig::Picture half = rig.publish();

  ASSERT_TRUE(whole.frame.particles && whole.frame.space && half.frame.particles);
  EXPECT_EQ(whole.particles.size(), cube(20) - cube(16));
  EXPECT_EQ(half.particles.size(), 10 * 20 * 20 - 6 * 16 * 16);
  const Box3 bounds = half.frame.particles->bounds.value_or(Box3{});
  EXPECT_LT(glm::distance(bounds.min, {1.01, 0.01, 0.01}), 1e-6);
  EXPECT_LT(glm::distance(bounds.max, {1.19, 0.39, 0.39}), 1e-6);
  EXPECT_NEAR(whole.frame.particles->peak, kWeight * 0.39, 1);
  for (const Quad<float>& particle : half.particles) {
    const glm::dvec3 position = half.frame.particles->origin + glm::dvec3{particle.v.x, particle.v.y, particle.v.z};
    ASSERT_LT(position.x, 1.2);
    ASSERT_NEAR(particle.w, kWeight * (0.4 - position.z), 1);
  }
}

TEST_P(Water, TheFootprintCoversWhatARunTakes) {
  const std::size_t before = executor().usedBytes();
  WaterRig rig{executor(), R"(
domain = { min = [0, 0, 0], max = [0.8, 0.4, 0.4], spacing = 0.0125, boundary = "tank" }
fluid.level = 0.25
)"};
  rig.run(3).publish();

  const auto used = static_cast<double>(executor().usedBytes() - before);
  const double expected = WaterModel{rig.setup()}.footprint(GetParam(), {}).executorBytes;
  EXPECT_LT(used, expected);
  EXPECT_GT(used, 0.6 * expected);
}

}  // namespace
}  // namespace fluxarium::sph
