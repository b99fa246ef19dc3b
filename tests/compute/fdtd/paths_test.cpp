// The tuned paths against the plain one, and runs against themselves.

#include <fmt/core.h>

#include <random>

#include "compute/device/for_each.h"
#include "compute/fdtd/matter/coefficients.h"
#include "compute/fdtd/step/patch.h"
#include "compute/fdtd/step/tile_plan.h"
#include "tests/compute/fdtd/wave_rig.h"
#include "tests/support/executors.h"

namespace fluxarium::fdtd {
namespace {

using test::largestDifference;
using test::largestMagnitude;
using test::WaveRig;

struct Size {
  int nx;
  int ny;
  const char* boundary = "'pml'";
  int absorber = 10;
};

/// Every feature at once, at seeded places. Cells are 1 m, and some sources and probes sit on the seams of tiles.
std::string busyScene(const Size& size, const char* field = "intensity") {
  std::mt19937 random{static_cast<unsigned>(size.nx * 1000 + size.ny)};
  const auto place = [&] {
    const double x = std::uniform_real_distribution<>{0.0, 1.0 * size.nx}(random);
    return fmt::format("[{}, {}]", x, std::uniform_real_distribution<>{0.0, 1.0 * size.ny}(random));
  };
  std::string text = fmt::format(
      "domain = {{ min = [0, 0], max = [{}, {}], cell = 1, boundary = {}, pml_cells = {}, courant = 0.65 "
      "}}\nview.field = '{}'\n",
      size.nx, size.ny, size.boundary, size.absorber, field);
  const double small = std::min(size.nx, size.ny);
  text += fmt::format(
      "[[object]]\nname = 'lossy'\nshape = 'circle'\ncenter = {}\nradius = {}\nmaterial = {{ permittivity = 3.3, "
      "conductivity = 2e-5 }}\n",
      place(), small / 3);
  text +=
      fmt::format("[[object]]\nshape = 'circle'\ncenter = {}\nradius = {}\nmaterial = 'metal'\n", place(), small / 9);
  text += fmt::format("[[source]]\nname = 'wire'\nat = {}\nfrequency = '17 MHz'\n", place());
  text += fmt::format("[[source]]\nat = {}\nfrequency = '21 MHz'\nhard = true\namplitude = 50\n", place());
  for (const char* kind : {"kind = 'line'\nwaveform = 'pulse'", "kind = 'phased_array'\nsteer = 0.4"}) {
    const std::string from = place();
    text += fmt::format("[[source]]\n{}\nfrom = {}\nto = {}\nfrequency = '15 MHz'\n", kind, from, place());
  }
  for (const double seam : {39.5, 47.5, 55.5}) {
    const std::string at = fmt::format("[{}, {}]", std::min(seam, size.nx - 1.5), std::min(seam, size.ny - 1.5));
    text += fmt::format("[[source]]\nat = {0}\nfrequency = '19 MHz'\n[[probe]]\nat = {0}\n", at);
  }
  for (const char* quantity : {"Ez", "Hx", "Hy"}) {
    text += fmt::format("[[probe]]\nquantity = '{0}'\nat = {1}\n[[probe]]\nquantity = '{0}'\nat = [{2}, 0]\n", quantity,
                        place(), size.nx);
  }
  return text;
}

/// The same for TE or for 3-D, where `size.z` is not zero. `material` is that of one of the objects.
std::string mixedScene(glm::ivec3 size, const std::string& domain, const std::string& material = "permittivity = 7") {
  std::mt19937 random{static_cast<unsigned>(size.x * 1000 + size.y)};
  const auto pointOf = [&](glm::dvec3 at) {
    return size.z == 0 ? fmt::format("[{}, {}]", at.x, at.y) : fmt::format("[{}, {}, {}]", at.x, at.y, at.z);
  };
  const auto place = [&] {
    std::uniform_real_distribution<> share;
    return pointOf(glm::dvec3{size} * glm::dvec3{share(random), share(random), share(random)});
  };
  std::string text = fmt::format("domain = {{ min = {}, max = {}, cell = 1, {}{} }}\nview.field = 'intensity'\n",
                                 pointOf({}), pointOf(size), size.z == 0 ? "polarization = 'TE', " : "", domain);
  double radius = std::min(size.x, size.y) / 3.0;
  for (const std::string& own :
       {"{ " + material + " }", std::string{"{ permittivity = 3.3, conductivity = 2e-5 }"}, std::string{"'metal'"}}) {
    text +=
        fmt::format("[[object]]\nshape = 'sphere'\ncenter = {}\nradius = {}\nmaterial = {}\n", place(), radius, own);
    radius *= 0.6;
  }
  for (const char* name : {"Ex", "Ey", "Hz"}) {
    text += fmt::format(
        "[[source]]\ncomponent = '{0}'\nat = {1}\nfrequency = '17 MHz'\n[[probe]]\nquantity = '{0}'\nat = {1}\n", name,
        place());
  }
  text += fmt::format("[[source]]\ncomponent = 'Ey'\nat = {}\nfrequency = '17 MHz'\nhard = true\n", place());
  return text + "[[monitor]]\nkind = 'field'\n";
}

constexpr const char* kPoles =
    "drude = { frequency = 3e7, width = 1e6 }, debye = { strength = [2, 1], time = [1e-8, 1e-7] }";

std::span<const float> floatsOf(const std::vector<std::byte>& bytes) {
  return {reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float)};
}

/// Equal as numbers: the sign of a zero may differ between paths.
void expectSameRun(const WaveRig& got, const WaveRig& expected) {
  float largest = 0;
  const State ours = got.simulation().save();
  for (const auto& [name, bytes] : expected.simulation().save()) {
    if (name.starts_with('E') || name.starts_with('H') || name.starts_with("absorber") || name == "poles" ||
        name == "mean/square" || name.ends_with("sums0")) {
      EXPECT_EQ(largestDifference(floatsOf(ours.at(name)), floatsOf(bytes)), 0) << name;
      largest = std::max(largest, name.starts_with('E') ? largestMagnitude(floatsOf(bytes)) : 0);
    }
  }
  EXPECT_GT(largest, 1);
  EXPECT_EQ(largestDifference(got.samples().values, expected.samples().values), 0);
  EXPECT_EQ(got.samples().times, expected.samples().times);
}

using Paths = test::OnEachExecutor;
RUN_ON_EACH_EXECUTOR(Paths);

TEST_P(Paths, TheTunedPathGivesThePlainOnesNumbersAtAwkwardSizes) {
  for (const Size& size : {Size{5, 7, "'metal'"}, Size{48, 96}, Size{49, 47, "'pml'", 23}, Size{597, 43},
                           Size{43, 597, "{ x = 'metal' }", 1}, Size{201, 190, "{ y = 'metal' }", 61}}) {
    SCOPED_TRACE(fmt::format("{} x {}", size.nx, size.ny));
    WaveRig plain{executor(), busyScene(size), {.plain = true}};
    expectSameRun(WaveRig{executor(), busyScene(size)}.run(301), plain.run(301));
  }
}

TEST_P(Paths, TheTunedPathsOfTeAndOfSpaceGiveThePlainOnesNumbers) {
  const std::vector<std::string> scenes{
      mixedScene({5, 7, 0}, "boundary = 'metal'"),
      mixedScene({49, 97, 0}, "pml_cells = 23"),
      mixedScene({397, 43, 0}, "boundary.x = 'metal', pml_cells = 1"),
      mixedScene({50, 41, 0}, "boundary = { x = 'periodic', y = 'magnetic' }"),
      mixedScene({50, 41, 0}, "courant = 0.7", kPoles),
      mixedScene({5, 4, 7}, "boundary = 'metal'"),
      mixedScene({67, 15, 35}, "pml_cells = 5"),
      mixedScene({64, 29, 9}, "pml_cells = 3, boundary.y = 'metal'", kPoles),
      mixedScene({13, 14, 15}, "pml_cells = 6, boundary = { y = 'periodic', z = 'magnetic' }"),
      mixedScene({11, 9, 70}, "pml_cells = 2, boundary = { x = 'periodic', y = 'magnetic' }")};
  for (const std::string& scene : scenes) {
    SCOPED_TRACE(scene.substr(0, scene.find('\n')));
    WaveRig plain{executor(), scene, {.plain = true}};
    expectSameRun(WaveRig{executor(), scene}.run(131), plain.run(131));
  }
}

TEST_P(Paths, TheTunedPathOfTeGivesThePlainOnesNumbersOnALargeGrid) {
  const std::string scene = mixedScene({1103, 701, 0}, "courant = 0.65");
  const int steps = GetParam() == Backend::Cuda ? 903 : 27;
  WaveRig plain{executor(), scene, {.plain = true}};
  expectSameRun(WaveRig{executor(), scene}.run(steps), plain.run(steps));
}

// Large enough for a GPU to take two steps in a pass, and with little enough in them.
TEST_P(Paths, PairsOfStepsInSpaceGiveThePlainOnesNumbersThroughLiveEdits) {
  if (GetParam() != Backend::Cuda) {
    GTEST_SKIP() << "a CPU takes one step in a pass";
  }
  for (const std::string& scene : {mixedScene({403, 51, 531}, "pml_cells = 7", kPoles),
                                   mixedScene({2048, 75, 64}, "pml_cells = 10, boundary.y = 'metal'"),
                                   mixedScene({61, 1301, 131}, "pml_cells = 3, boundary.z = 'metal'")}) {
    SCOPED_TRACE(scene.substr(0, scene.find('\n')));
    const std::string sparse = scene.substr(0, scene.rfind("[[monitor]]")) + R"(
[[object]]
name = 'corner'
shape = 'sphere'
center = [3, 2, 4]
radius = 9
material.permittivity = 2
[[source]]
name = 'corner'
at = [5.5, 4, 6]
frequency = '19 MHz'
)";
    WaveRig plain{executor(), sparse, {.plain = true}};
    WaveRig tuned{executor(), sparse};
    for (WaveRig* rig : {&plain, &tuned}) {
      rig->run(201).set("source.corner.at", "[55, 47, 60]");
      rig->run(400);
    }
    EXPECT_EQ(tuned.simulation().stepsPerPass(), 2);
    expectSameRun(tuned, plain);
  }
}

TEST_P(Paths, APatchMendsTwoStepsThatMissedWhatHappenedBetweenThem) {
  const Coefficients coefficients{executor(),
                                  {.domain = {.cell = 1,
                                              .cells = {43, 21, 30},
                                              .absorberCells = {3, 4, 5},
                                              .courant = 0.5,
                                              .polarization = Polarization::Full}}};
  const Grid& grid = coefficients.grid();
  const std::vector<glm::ivec3> seeds{{0, 0, 0}, {42, 20, 29}, {7, 10, 11}, {24, 3, 26}, {39, 12, 2}};
  std::vector<float> start(grid.values);
  std::mt19937 random{8};
  for (int cell = 0; cell < 43 * 21 * 30; ++cell) {
    CopyStints::forEachValue(grid, cell % 43, cell / 43,
                             [&](Place place) { start[place] = std::normal_distribution<float>{}(random); });
  }
  const auto step = [&](Buffer<float>& fields) {
    forEachCell(executor(), "h", {43, 21 * 30}, UpdateCells<false>{grid, fields.data()});
    forEachCell(executor(), "e", {43, 21 * 30}, UpdateCells<true>{grid, fields.data()});
  };
  const auto disturb = [&](Buffer<float>& fields) {
    for (const glm::ivec3 seed : seeds) {
      for (const Component component : kComponents) {
        fields.write(grid.layout.place(component, seed.x, seed.y, seed.z), std::vector{7.0F});
      }
    }
  };
  Buffer<float> expected{executor()};
  expected.assign(start);
  step(expected);
  disturb(expected);
  step(expected);

  Buffer<float> fields{executor()};
  Buffer<float> scratch{executor(), start.size()};
  fields.assign(start);
  Patch patch{executor()};
  EXPECT_FALSE(patch.plan(grid, seeds, 100));
  ASSERT_TRUE(patch.plan(grid, seeds, 43.0 * 21 * 30 / 8));
  patch.step(fields.data(), scratch.data(), [&] { disturb(scratch); });
  step(fields);
  step(fields);
  EXPECT_GT(largestDifference(fields.download(), expected.download()), 1);
  patch.layOver(fields.data());
  EXPECT_EQ(largestDifference(fields.download(), expected.download()), 0);
}

TEST_P(Paths, PolesAndMonitorsGoOnFromAStateAsIfTheyHadNeverStopped) {
  for (const int depth : {0, 17}) {
    const std::string scene = mixedScene({30, 21, depth}, "pml_cells = 4", kPoles);
    WaveRig original{executor(), scene};
    WaveRig resumed{executor(), scene};
    resumed.run(3).simulation().restore(original.run(207).simulation().save());
    EXPECT_TRUE(resumed.run(1).run(98).simulation().save() == original.run(99).simulation().save());
    EXPECT_EQ(resumed.simulation().results(true)->all.at(0).rows, original.simulation().results(true)->all.at(0).rows);
  }
}

TEST_P(Paths, SpaceAgreesWithTheCpuOnSevenThreads) {
  const auto cpu = makeCpuExecutor(7);
  const std::string scene = mixedScene({47, 40, 33}, "pml_cells = 5", kPoles);
  const std::vector<float> expected = WaveRig{*cpu, scene}.run(100).array("Ez");
  const float allowed = GetParam() == Backend::Cuda ? 1e-5F * largestMagnitude(expected) : 0;
  EXPECT_LE(largestDifference(WaveRig{executor(), scene}.run(100).array("Ez"), expected), allowed);
}

// Large enough for a GPU to use its kernel for uniform tiles, inside the dielectric too.
TEST_P(Paths, TheTunedPathGivesThePlainOnesNumbersOnALargeGridThroughLiveEdits) {
  for (const char* field : {"Ez", "intensity"}) {
    WaveRig plain{executor(), busyScene({1103, 701}, field), {.plain = true}};
    WaveRig tuned{executor(), busyScene({1103, 701}, field)};
    const int steps = GetParam() == Backend::Cuda ? 603 : 43;
    for (WaveRig* rig : {&plain, &tuned}) {
      rig->run(steps);
      rig->set("object.lossy.center", "[500, 300]");
      rig->set("source.wire.at", "[480.2, 290]");
      rig->run(steps);
    }
    expectSameRun(tuned, plain);
  }
}

TEST_P(Paths, HowTheStepsAreSlicedChangesNoBit) {
  const std::string scene = busyScene({150, 131});
  WaveRig whole{executor(), scene};
  WaveRig sliced{executor(), scene};
  whole.run(100).set("source.wire.frequency", "23 MHz");
  sliced.run(1).run(7).run(8).run(9).run(75).set("source.wire.frequency", "23 MHz");
  whole.run(2500);
  for (int slice = 0; slice < 100; ++slice) {
    sliced.run(25);
  }
  EXPECT_TRUE(sliced.simulation().save() == whole.simulation().save());
  EXPECT_EQ(sliced.samples().values, whole.samples().values);
}

TEST_P(Paths, ARestoredRunGoesOnAsIfItHadNeverStopped) {
  WaveRig original{executor(), busyScene({150, 131})};
  WaveRig resumed{executor(), busyScene({150, 131})};
  original.run(77).set("source.wire.frequency", "23 MHz");
  resumed.run(5).set("source.wire.frequency", "23 MHz");
  resumed.simulation().restore(original.run(50).simulation().save());
  EXPECT_TRUE(resumed.run(99).simulation().save() == original.run(99).simulation().save());
}

TEST_P(Paths, AStateFromAnotherGridIsRefusedAndChangesNothing) {
  WaveRig rig{executor(), busyScene({60, 50})};
  const State before = rig.run(20).simulation().save();
  EXPECT_THROW(rig.simulation().restore(WaveRig(executor(), busyScene({61, 50})).simulation().save()), InputError);
  EXPECT_TRUE(rig.simulation().save() == before);
}

TEST_P(Paths, AgreesWithTheCpuOnSevenThreads) {
  const auto cpu = makeCpuExecutor(7);
  WaveRig reference{*cpu, busyScene({130, 211})};
  WaveRig rig{executor(), busyScene({130, 211})};
  const std::vector<float> expected = reference.run(400).array("Ez");
  // The GPU fuses multiply-adds, which moves the last digit in each of 400 steps. Threads must change nothing.
  const float allowed = GetParam() == Backend::Cuda ? 1e-5F * largestMagnitude(expected) : 0;
  EXPECT_LE(largestDifference(rig.run(400).array("Ez"), expected), allowed);
}

TEST_P(Paths, TheFootprintThatIsCheckedBeforehandIsWhatARunTakes) {
  const std::string scene = busyScene({1000, 900});
  const double expected = test::waveScene(scene)->model->footprint(GetParam(), {}).executorBytes;
  WaveRig rig{executor(), scene};
  rig.run(8);
  EXPECT_NEAR(static_cast<double>(executor().usedBytes()) / expected, 1, 0.03);
  EXPECT_LT(static_cast<double>(executor().usedBytes()) / (1000 * 900), 32);
}

TEST(TilePlan, CoversTheGridOnceAndKeepsSitesAndAbsorbersOutOfUniformTiles) {
  const auto cpu = makeCpuExecutor();
  const Coefficients coefficients{
      *cpu, {.domain = {.cell = 1, .cells = {480, 480, 1}, .absorberCells = {10, 10, 0}, .courant = 0.5}}};
  const TilePlan plan = planTiles(coefficients.grid(), {{.i = 120, .j = 120}, {.i = 240, .j = 232}}, false);
  // One site is well inside a tile, the other in the halos of four; 36 more touch the absorber.
  EXPECT_EQ(plan.sites.size(), 5U);
  EXPECT_EQ(plan.general.size(), 41U);
  EXPECT_EQ(plan.uniform.size(), 59U);
}

}  // namespace
}  // namespace fluxarium::fdtd
