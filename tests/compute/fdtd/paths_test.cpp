// The tuned paths against the plain one, and runs against themselves.

#include <fmt/core.h>

#include <random>

#include "compute/fdtd/coefficients.h"
#include "compute/fdtd/tile_plan.h"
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

/// Equal as numbers: the sign of a zero may differ between paths.
void expectSameRun(const WaveRig& got, const WaveRig& expected) {
  const State state = expected.simulation().save();
  for (const char* name :
       {"Ez", "Hx", "Hy", "absorber/xe", "absorber/xh", "absorber/ye", "absorber/yh", "mean/square"}) {
    if (state.contains(name)) {
      EXPECT_EQ(largestDifference(got.array(name), expected.array(name)), 0) << name;
    }
  }
  EXPECT_GT(largestMagnitude(expected.array("Ez")), 1);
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
  Coefficients coefficients{*cpu, {.cell = 1, .cells = {480, 480}, .absorberCells = {10, 10}, .courant = 0.5}};
  coefficients.setObjects({});
  const TilePlan plan = planTiles(coefficients.grid(), {{.i = 240, .j = 232}, {.i = 120, .j = 120}}, false);
  // The first site is in the halos of four tiles, the second well inside one; 36 more touch the absorber.
  EXPECT_EQ(plan.sites.size(), 5U);
  EXPECT_EQ(plan.general.size(), 41U);
  EXPECT_EQ(plan.uniform.size(), 59U);
}

}  // namespace
}  // namespace fluxarium::fdtd
