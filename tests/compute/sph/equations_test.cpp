#include <fmt/core.h>
#include <algorithm>

#include <glm/geometric.hpp>
#include <numbers>
#include <random>

#include "compute/sph/particles/calibration.h"
#include "compute/sph/particles/neighbour_list.h"
#include "tests/compute/sph/water_rig.h"
#include "tests/support/executors.h"

namespace fluxarium::sph {
namespace {

using test::Particle;
using test::WaterRig;
using Equations = test::OnEachExecutor;
RUN_ON_EACH_EXECUTOR(Equations);

constexpr double kPi = std::numbers::pi;
constexpr std::array kKernels{KernelKind::Wendland, KernelKind::Cubic, KernelKind::Quartic};

TEST(Smoothing, EveryKernelIntegratesToOne) {
  constexpr int kRings = 10000;
  for (const KernelKind kernel : kKernels) {
    for (const int dimensions : {2, 3}) {
      const double width = supportOf(kernel) / kRings;
      double sum = 0;
      for (int ring = 0; ring < kRings; ++ring) {
        const double q = (ring + 0.5) * width;
        sum += shapeOf(kernel, q) * (dimensions == 2 ? 2 * kPi * q : 4 * kPi * q * q) * width;
      }
      EXPECT_NEAR(sum * normOf(kernel, dimensions), 1, 1e-7);
      EXPECT_EQ(shapeOf(kernel, supportOf(kernel)), 0);
    }
  }
}

TEST(Smoothing, SlopesAreTheKernelsDerivatives) {
  constexpr double kNudge = 1e-6;
  for (const KernelKind kernel : kKernels) {
    for (int sample = 1; sample < 100; ++sample) {
      const double q = 0.03 * sample;
      const double derivative = (shapeOf(kernel, q + kNudge) - shapeOf(kernel, q - kNudge)) / (2 * kNudge);
      EXPECT_NEAR(kSlopeUnit * slopeOf(kernel, q) * q, -derivative, 1e-7) << q;
    }
  }
}

TEST(Tait, FollowsItsPowerLawAndKeepsTinyStrains) {
  EXPECT_NEAR(taitPressure(49.0, 0.2), 7 * (std::pow(1.2, 7) - 1), 1e-12);
  EXPECT_FLOAT_EQ(taitPressure(100.0F, 1e-9F), 1e-7F);
  EXPECT_NEAR(strainAt(taitPressure(1.0, -0.03)), -0.03, 1e-15);
}

/// The classic scheme as the textbooks write it, sharing no code with the solver.
class AllPairs {
public:
  explicit AllPairs(const Setup& setup) : setup_{&setup}, layout_{layOut(setup)}, h_{setup.smoothingLength()} {}

  /// The acceleration and the rate of density.
  std::pair<glm::dvec3, double> ratesOf(const Particle& self, const std::vector<Particle>& all) const {
    const double mass = setup_->fluid.density * layout_.particleVolume();
    glm::dvec3 acceleration = setup_->domain.gravity;
    double densityRate = 0;
    for (const Particle& other : all) {
      if (other.id != self.id) {
        const glm::dvec3 offset = self.position - other.position;
        const glm::dvec3 gradient = gradientAt(offset);
        const glm::dvec3 velocity = self.velocity - other.velocity;
        densityRate += mass * glm::dot(velocity, gradient);
        acceleration -= mass * (pressureOverSquare(self.density) + pressureOverSquare(other.density)) * gradient;
        acceleration += mass * morris(self.density, other.density, offset) * velocity;
      }
    }
    for (const WallSeed& wall : layout_.walls) {
      const glm::dvec3 offset = self.position - wall.position;
      acceleration += mass * wall.volume * morris(self.density, setup_->fluid.density, offset) * self.velocity;
      acceleration += lennardJones(offset);
    }
    return {acceleration, densityRate};
  }

private:
  glm::dvec3 gradientAt(glm::dvec3 offset) const {
    const double r = glm::length(offset);
    const auto piece = [q = r / h_](double end) { return q < end ? -4 * std::pow(end - q, 3) : 0; };
    const double norm = setup_->domain.dimensions == 2 ? 96 / (1199 * kPi * h_ * h_) : 1 / (20 * kPi * h_ * h_ * h_);
    return norm * (piece(2.5) - 5 * piece(1.5) + 10 * piece(0.5)) / h_ * offset / r;
  }

  double pressureOverSquare(double density) const {
    const double rest = setup_->fluid.density;
    return rest * std::pow(soundSpeed(), 2) / 7 * (std::pow(density / rest, 7) - 1) / (density * density);
  }

  double morris(double density, double otherDensity, glm::dvec3 offset) const {
    const double dynamicViscosities = setup_->fluid.viscosity * (density + otherDensity);
    return dynamicViscosities / (density * otherDensity) * glm::dot(offset, gradientAt(offset)) /
           glm::dot(offset, offset);
  }

  glm::dvec3 lennardJones(glm::dvec3 offset) const {
    const double r = glm::length(offset);
    const double ratio = setup_->domain.spacing / r;
    const double strength = std::pow(soundSpeed(), 2) / 40;
    return ratio > 1 ? strength * (std::pow(ratio, 12) - std::pow(ratio, 4)) * offset / (r * r) : glm::dvec3{0};
  }

  double soundSpeed() const { return setup_->scheme.soundSpeed.value_or(0); }

  const Setup* setup_;
  Layout layout_;
  double h_;
};

/// The worst errors in acceleration and in the rate of density, over the largest values of each.
std::pair<double, double> errorsAgainstAllPairs(const WaterRig& rig) {
  const AllPairs reference{rig.setup()};
  const std::vector<Particle> particles = rig.particles();
  glm::dvec2 worst{0};
  glm::dvec2 largest{0};
  for (const Particle& particle : particles) {
    const auto [acceleration, densityRate] = reference.ratesOf(particle, particles);
    const glm::dvec2 error{glm::distance(acceleration, particle.acceleration),
                           std::abs(densityRate - particle.densityRate)};
    worst = std::isfinite(error.x + error.y) ? glm::max(worst, error) : glm::dvec2{1e30};
    largest = glm::max(largest, {glm::length(acceleration), std::abs(densityRate)});
  }
  return {worst.x / largest.x, worst.y / largest.y};
}

TEST_P(Equations, TheClassicSchemesDerivativesEqualAnAllPairsSum) {
  const std::string common = R"(
sph = { scheme = "classic", sound_speed = 25 }
fluid.viscosity = 2e-3
)";
  const std::array scenes{common + R"(
domain = { min = [0, 0], max = [0.61, 0.37], spacing = 0.01, boundary = "tank" }
object = [{ name = "column", shape = "box", min = [0, 0], max = [0.23, 0.29], material = "fluid" }])",
                          common + R"(
domain = { min = [0, 0, 0], max = [0.38, 0.14, 0.26], spacing = 0.02, boundary = "tank" }
object = [{ name = "column", shape = "box", min = [0, 0, 0], max = [0.18, 0.14, 0.22], material = "fluid" }])"};
  for (const std::string& scene : scenes) {
    // By then the lattice has broken up, and the lists are some steps old.
    const auto errorsIn = [&](const std::string& precision) {
      return errorsAgainstAllPairs(WaterRig{executor(), scene, {"sph.precision=" + precision}}.runUntil(0.12));
    };
    const auto [acceleration, densityRate] = errorsIn("double");
    EXPECT_LT(acceleration, 1e-11);
    EXPECT_LT(densityRate, 1e-11);
    // A float's last digit of density is worth 6e-8 c^2 / h of acceleration.
    const auto [singleAcceleration, singleDensityRate] = errorsIn("single");
    EXPECT_LT(singleAcceleration, 1e-3);
    EXPECT_LT(singleDensityRate, 1e-4);
  }
}

/// Sorts points and lists their neighbours, as the solver does.
std::vector<std::vector<int>> listsOf(Executor& executor, const Setup& setup, std::vector<Quad<float>>& points) {
  const int count = static_cast<int>(points.size());
  const CellGrid<float> grid = gridOf<float>(setup, count, {});
  std::ranges::stable_sort(points, {}, [&](const Quad<float>& point) { return grid.cellOf(point.v); });
  Buffer<Quad<float>> sorted{executor};
  sorted.assign(points);
  BinSort sorter{executor};
  Buffer<std::uint32_t> starts{executor};
  forEachItem(executor, "test", {count}, FindCells<float>{sorted.data(), grid, sorter.prepare(count)});
  sorter.sort(grid.cellCount(), starts);
  NeighbourList list{executor};
  const Period<float> period = physicsOf<float>(setup, {.particleVolume = 1}, 1).period;
  list.build(Search<float>{sorted.data(), sorted.data(), {grid, starts.data()}, period, 0.1F}, {count});

  const auto download = [&]<class T>(const T* array, std::size_t size) {
    std::vector<T> values(size);
    executor.download(values.data(), array, size * sizeof(T));
    return values;
  };
  auto counts = download(list.view().counts, count);
  const auto sizes = download(list.view().sizes, count);
  auto groups = download(list.view().groupStarts, count / kParticlesInGroup + 2);
  auto words = download(list.view().words, groups.back() * kParticlesInGroup);
  std::vector<std::vector<int>> lists(count);
  for (int i = 0; i < count; ++i) {
    Neighbours{words.data(), groups.data(), counts.data(), nullptr}.forEach<double>(
        i, [&](const OneNeighbour<double>& other) { lists[i].push_back(other.index); });
    std::ranges::sort(lists[i]);
    EXPECT_EQ(sizes[i], lists[i].size());
  }
  return lists;
}

/// The shortest way round, if x and y are periodic.
double lengthOf(Vec<float> offset, glm::dvec3 period, bool periodic) {
  return periodic ? std::hypot(std::remainder(offset.x, period.x), std::remainder(offset.y, period.y), double{offset.z})
                  : std::hypot(offset.x, offset.y, offset.z);
}

TEST_P(Equations, NeighbourListsMissNobodyHoweverCrowdedACellIs) {
  for (const bool periodic : {false, true}) {
    sph::Setup setup{.domain = {.bounds = {{-0.41, -0.11, -0.3}, {0.41, 0.11, 0.3}}, .spacing = 0.03}};
    for (int face = 0; periodic && face < 4; ++face) {
      setup.domain.faces[face].kind = Face::Kind::Periodic;
    }
    std::mt19937 random{7};
    const auto within = [&](float half) { return std::uniform_real_distribution{-half, half}(random); };
    std::vector<Quad<float>> points(2531);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const float scale = i % 3 == 0 ? 1e-3F : 1;  // A third are in one spot, and many lie above or below the grid.
      points[i].v = Vec<float>{within(0.41F), within(0.11F), within(0.6F)} * scale;
    }

    const auto lists = listsOf(executor(), setup, points);

    const glm::dvec3 period = setup.domain.bounds.size();
    int wrong = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (std::size_t j = 0; j < points.size(); ++j) {
        const double distance = lengthOf(points[i].v - points[j].v, period, periodic);
        const auto [first, last] = std::equal_range(lists[i].begin(), lists[i].end(), static_cast<int>(j));
        wrong += std::abs(distance - 0.1) > 1e-5 && last - first != (distance < 0.1 ? 1 : 0) ? 1 : 0;
      }
    }
    EXPECT_EQ(wrong, 0) << (periodic ? "periodic" : "open");
  }
}

/// All that moves or counts: a rolling tank, a floating body, a driven one and shifting.
constexpr const char* kBusyTank = R"(
fluid.level = 0.14
sph.shifting = 1
probe = [{ name = "p", quantity = "pressure", at = [0, 0.03] }, { name = "f", quantity = "force", object = "tank" }]
object = [
  { name = "ball", shape = "circle", center = [0.4, 0.17], radius = 0.05, material = "floating", density = 400 },
  { name = "paddle", shape = "box", min = [0.1, 0.06], max = [0.14, 0.25], material = "solid", motion = { kind = "sine", direction = [1, 0], amplitude = 0.03, period = 0.3, ramp = 0.05 } },
]
[domain]
min = [0, 0]
max = [0.61, 0.3]
spacing = 0.01
boundary = "tank"
motion = { kind = "sine", pivot = [0.3, 0], amplitude = "5 deg", period = 0.7, ramp = 0.05 }
)";

constexpr const char* kChannel = R"(
domain = { min = [0, 0], max = [0.3, 0.2], spacing = 0.01, boundary = "tank" }
inlet = [{ name = "in", face = "left", min = [0, 0], max = [0, 0.08], speed = 1.5 }]
outlet = [{ name = "out", face = "right" }]
probe = [{ name = "mass", quantity = "mass" }]
)";

TEST_P(Equations, SlicingAndLookingChangeNoBit) {
  for (const char* scene : {kBusyTank, kChannel}) {
    WaterRig whole{executor(), scene};
    WaterRig sliced{executor(), scene};

    whole.run(400);
    for (const int steps : {1, 0, 130, 7, 262}) {
      sliced.run(steps).publish();
      sliced.set("view.field", steps % 2 == 0 ? "pressure" : "speed");
    }

    EXPECT_EQ(sliced.simulation().save(), whole.simulation().save());
    EXPECT_EQ(sliced.samples().times, whole.samples().times);
    EXPECT_EQ(sliced.samples().values, whole.samples().values);
  }
}

TEST_P(Equations, ARestoredRunGoesOnBitForBit) {
  for (const char* scene : {kBusyTank, kChannel}) {
    for (const char* walls : {"sph.walls=adami", "sph.walls=dynamic"}) {
      WaterRig first{executor(), scene, {walls}};
      first.simulation().touch(Touch{.point = {0.2, 0.05, 0}, .radius = 0.03});
      first.simulation().touch(Touch{.point = {0.3, 0.05, 0}, .radius = 0.03});
      const State saved = first.run(333).simulation().save();
      WaterRig second{executor(), scene, {walls}};

      second.run(20).simulation().restore(saved);

      EXPECT_EQ(second.run(100).simulation().save(), first.run(100).simulation().save()) << walls;
    }
  }
}

TEST_P(Equations, AStateOfAnotherSceneIsRefusedAndChangesNothing) {
  WaterRig rig{executor(), kBusyTank};
  const State before = rig.run(5).simulation().save();
  const State finer = WaterRig{executor(), kBusyTank, {"domain.spacing=0.008"}}.run(9).simulation().save();

  EXPECT_THROW(rig.simulation().restore(finer), InputError);
  EXPECT_EQ(rig.simulation().save(), before);
}

TEST_P(Equations, TheSpecialisedForcePassGivesThePlainOnesBits) {
  WaterRig tuned{executor(), kBusyTank, {"sph.shifting=0"}};
  WaterRig plain{executor(), kBusyTank, {"sph.shifting=0"}, {.plain = true}};

  EXPECT_EQ(tuned.run(200).simulation().save(), plain.run(200).simulation().save());
}

TEST_P(Equations, SinglePrecisionFollowsDoubleOnTheCpu) {
  const auto cpu = makeCpuExecutor(1);
  const std::vector<Particle> exact = WaterRig{*cpu, kBusyTank, {"sph.precision=double"}}.run(300).particles();
  const std::vector<Particle> ours = WaterRig{executor(), kBusyTank}.run(300).particles();

  ASSERT_EQ(ours.size(), exact.size());
  for (std::size_t i = 0; i < ours.size(); ++i) {
    ASSERT_LT(glm::distance(ours[i].position, exact[i].position), 1e-5) << "a thousandth of the spacing";
  }
}

TEST(Threads, TheirNumberChangesNoBit) {
  const auto one = makeCpuExecutor(1);
  const auto three = makeCpuExecutor(3);
  WaterRig alone{*one, kBusyTank, {"domain.spacing=0.004"}};
  WaterRig together{*three, kBusyTank, {"domain.spacing=0.004"}};

  EXPECT_EQ(alone.run(60).simulation().save(), together.run(60).simulation().save());
  EXPECT_EQ(alone.samples().values, together.samples().values);
}

}  // namespace
}  // namespace fluxarium::sph
