// Materials and shapes on the grid.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "compute/fdtd/grid/fields.h"
#include "compute/fdtd/matter/media.h"
#include "compute/fdtd/validation/exact.h"
#include "compute/fdtd/wave_model.h"
#include "tests/compute/fdtd/wave_rig.h"
#include "tests/support/executors.h"
#include "tests/support/files.h"

namespace fluxarium::fdtd {
namespace {

using test::WaveRig;
using testing::ElementsAre;

constexpr Domain kUnitGrid{.cell = 1, .cells = {100, 100, 1}, .courant = 0.5};

Media mediaOf(const std::vector<Object>& objects) {
  return rasterize({.domain = kUnitGrid, .objects = objects});
}

Object objectOf(const Shape& shape, const Material& material) {
  return {.figure = {shape}, .material = material};
}

TEST(Media, HoldTheAreaOfEachShapeHoweverThinItIs) {
  const std::vector<std::pair<Shape, double>> shapes{
      {Circle{{50.3, 49.1}, 20.2}, std::numbers::pi * 20.2 * 20.2},
      {Polygon{{{10.2, 10}, {90, 30.5}, {10.2, 80}}}, 0.5 * 70 * 79.8},
      {Arc{{50, 50}, 30, 7.3, {0.3, 4.3}}, 4 * 30 * 7.3},
      {Circle{{50.4, 49.5}, 0.1}, std::numbers::pi * 0.01},
      {Arc{{50, 50}, 30, 0.001, {0, 2 * std::numbers::pi}}, 2 * std::numbers::pi * 0.03},
      {Arc{{50, 50}, 2, 9, {-1, 4}}, 2.5 * 6.5 * 6.5},
      {Box{{20.03, 10}, {20.031, 90}}, 0.08},
      {Polygon{{{10, 10}, {90, 90}, {90.002, 90}, {10.002, 10}}}, 0.16},
      {Box{{-500, 20.25}, {30.75, 60}}, 30.25 * 39.75}};  // Clipped, less the half cell of the wall.
  const Grid grid = bareGridOf(kUnitGrid);
  for (const auto& [shape, area] : shapes) {
    const Media media = mediaOf({objectOf(shape, {.permittivity = 1001})});
    double sum = 0;
    for (int j = 1; j < 100; ++j) {
      for (int i = 1; i < 100; ++i) {
        sum += grid.permittivity(media.map().find(i, j)->medium, 2) - 1;
      }
    }
    EXPECT_NEAR(sum / 1000 / area, 1, 1e-5);
  }
}

int metalNodes(const std::vector<Object>& objects) {
  const Media media = mediaOf(objects);
  int count = 0;
  for (int j = 1; j < 100; ++j) {
    for (int i = 1; i < 100; ++i) {
      count += media.map().find(i, j)->medium == Medium{} ? 1 : 0;
    }
  }
  return count;
}

TEST(Media, LoseNoFoilOrWireAndLeaveNoSkinAcrossASlit) {
  const Material metal{.metal = true};
  for (const double x : {50.0, 50.2, 50.47, 50.5}) {
    const Object foil = objectOf(Box{{x, -5}, {x + 1e-4, 105}}, metal);
    EXPECT_EQ(metalNodes({foil}), 99) << x;
    EXPECT_EQ(metalNodes({foil, objectOf(Box{{10, -5}, {x, 105}}, {.permittivity = 4})}), 99) << x;
    EXPECT_EQ(metalNodes({objectOf(Circle{{x, x}, 0.19}, metal)}), 1) << x;
  }
  // A wall five nodes thick, and a slit through nine rows of it, cut flush with its faces and in two pieces.
  EXPECT_EQ(metalNodes({objectOf(Box{{40, -5}, {44, 105}}, metal), objectOf(Box{{40, 20}, {44, 25}}, {}),
                        objectOf(Box{{40, 25}, {44, 30}}, {})}),
            5 * 90);
}

TEST(Media, PutMetalFacesOnTheirNodesAndLetTheLaterObjectWin) {
  const Media media =
      mediaOf({objectOf(Box{{10, 10}, {60.4, 60}}, {.metal = true}), objectOf(Box{{20, 20}, {40, 40}}, {})});
  std::vector<int> ends;
  for (int run = media.rows[30].first; run <= media.rows[30].last; ++run) {
    ends.push_back(media.runs[run].end);
  }
  // Wall, vacuum, metal on 10 to 20, the hole, metal on 40 to 60, vacuum.
  EXPECT_THAT(ends, ElementsAre(1, 10, 21, 40, 61, 100));
}

/// The sum of the permittivity, less that of vacuum, over the edges along z of a cube of 20 m in cells of 1 m.
double volumeOf(const std::string& object) {
  const ScenePtr scene = test::waveScene(
      "domain = { min = [0, 0, 0], max = [20, 20, 20], cell = 1, boundary = 'metal' }\n"
      "[[object]]\nmaterial.permittivity = 1.01\n" +
      object);
  const Setup& setup = static_cast<const WaveModel&>(*scene->model).setup();
  const Media media = rasterize(setup);
  const Grid grid = bareGridOf(setup.domain);
  double sum = 0;
  for (int cell = 0; cell < 19 * 19 * 20; ++cell) {
    sum += grid.permittivity(media.map().find(1 + cell % 19, 1 + cell / 19 % 19, cell / 361)->medium, 2) - 1;
  }
  return 100 * sum;
}

TEST(Media, HoldTheVolumeOfEachSolid) {
  using std::numbers::pi;
  const test::TemporaryFolder folder;
  test::writeFile(folder / "corner.obj", "v 2 2 2\nv 17 2 2\nv 2 17 2\nv 2 2 17\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n");
  const std::vector<std::pair<std::string, double>> solids{
      {"shape = 'box'\nmin = [2.3, 3, 4.1]\nmax = [12, 13.6, 4.4]", 9.7 * 10.6 * 0.3},
      {"shape = 'sphere'\ncenter = [10.2, 9.9, 10]\nradius = 7", 4 * pi * 343 / 3},
      {"shape = 'cylinder'\nfrom = [6, 6, 10]\nto = [12, 14, 10]\nradius = 4", pi * 160},
      {"shape = 'polygon'\npoints = [[3, 3], [15.5, 3], [3, 12]]\nbottom = 5.2\ntop = 9", 0.5 * 12.5 * 9 * 3.8},
      {fmt::format("shape = 'mesh'\nfile = '{}'", (folder / "corner.obj").string()), 15 * 15 * 15 / 6.0}};
  for (const auto& [keys, volume] : solids) {
    EXPECT_NEAR(volumeOf(keys) / volume, 1, 0.01) << keys;
  }
}

TEST(MaterialLibrary, GivesThePublishedFigures) {
  const auto at = [](std::string_view name, double frequency) {
    const std::vector<NamedMaterial> library = materialLibrary(frequency);
    return std::ranges::find(library, name, &NamedMaterial::name)->material.permittivityAt(frequency);
  };
  EXPECT_NEAR(std::sqrt(at("glass", kSpeedOfLight / 1550e-9).real()), 1.444, 1e-3);
  EXPECT_NEAR(std::sqrt(at("silicon", kSpeedOfLight / 1550e-9).real()), 3.478, 2e-3);
  // The fit is 15 % from Johnson and Christy's measurement there.
  EXPECT_LT(std::abs(at("gold", kSpeedOfLight / 821e-9) / std::complex{-25.8, 1.63} - 1.0), 0.2);
  EXPECT_LT(std::abs(at("water", 2.45e9) - std::complex{77.2, 9.2}), 0.2);
  EXPECT_NEAR(at("FR-4", 1e9).imag() / at("FR-4", 1e9).real(), 0.02, 1e-9);
  EXPECT_LT(std::abs(at("concrete", 1e9) - std::complex{5.24, 0.83}), 0.01);
}

using Materials = test::OnEachExecutor;
RUN_ON_EACH_EXECUTOR(Materials);

TEST_P(Materials, AFilmOfWaterFollowsAirysFormulaInTmInTeAndInSpace) {
  constexpr std::string_view kScene = R"(
domain = {{ min = [-2.025e-3, 0{0}], max = [2.975e-3, 2e-4{1}], cell = 5e-5, boundary = {{ x = 'pml', y = 'periodic'{2} }}{3} }}
run.decay = 70
object = [{{ shape = 'box', min = [0, -1{0}], max = [1e-3, 1{1}], material = 'water' }}]
source = [{{ kind = 'plane_wave', waveform = 'pulse', band = [5e9, 20e9] }}]
monitor = [{{ name = 'r', kind = 'reflection', min = [-1e-3, 0{0}], max = [-1e-3, 1{1}], frequencies.count = 4 }},
           {{ name = 't', kind = 'transmission', min = [2e-3, 0{0}], max = [2e-3, 1{1}], frequencies.count = 4 }}]
)";
  for (const std::string& scene :
       {fmt::format(kScene, "", "", "", ""), fmt::format(kScene, "", "", "", ", polarization = 'TE'"),
        fmt::format(kScene, ", 0", ", 4e-4", ", z = 'metal'", "")}) {
    const Results results = WaveRig{executor(), scene}.finish();
    for (std::size_t row = 0; row < 4; ++row) {
      const double frequency = 5e9 * static_cast<double>(row + 1);
      const SlabShares exact =
          slabShares(5.2 + 73.16 / std::complex{1.0, -2 * std::numbers::pi * frequency * 8.27e-12}, 1e-3, frequency);
      EXPECT_NEAR(results.named("r").column("reflection").at(row), exact.reflection, 0.003) << scene;
      EXPECT_NEAR(results.named("t").column("transmission").at(row), exact.transmission, 0.003) << scene;
    }
  }
}

constexpr const char* kSilverFilm = R"(
domain = { min = [-2e-7, -2e-7], max = [2e-7, 2e-7], cell = 1e-8, polarization = 'TE' }
object = [{ shape = 'box', min = [-1, -2e-8], max = [1, 0], material.drude = { frequency = 2180e12, width = 4.35e12 } }]
source = [{ at = [0, 5e-8], waveform = 'pulse', band = [300e12, 700e12] }]
probe = [{ at = [5e-8, 3e-8] }])";

TEST_P(Materials, APlasmonOnAFilmDiesAwayInTheAbsorber) {
  WaveRig rig{executor(), kSilverFilm};
  const float early = test::largestMagnitude(rig.run(3000).trace(0));
  EXPECT_LT(test::largestMagnitude(rig.run(40000).trace(0, 3000)), 1e-4 * early);
}

TEST_P(Materials, FieldsThatHaveBlownUpStopTheRun) {
  WaveRig rig{executor(), kSilverFilm};
  State state = rig.run(10).simulation().save();
  store(state, "Hz", std::vector(rig.array("Hz").size(), std::numeric_limits<float>::infinity()));
  rig.simulation().restore(state);
  EXPECT_THROW(rig.run(1000), Instability);
  EXPECT_THROW(rig.run(1), Instability);
  EXPECT_EQ(rig.simulation().step(), 256);
}

TEST_P(Materials, AMetalBallScattersNearlyAsMieSays) {
  const Results results = WaveRig{executor(), R"(
domain = { min = [-0.2, -0.2, -0.2], max = [0.2, 0.2, 0.2], cell = 0.01, pml_cells = 6 }
run.decay = 50
object = [{ shape = 'sphere', center = [0, 0, 0], radius = 0.08, material = 'metal' }]
source = [{ kind = 'plane_wave', waveform = 'pulse', frequency = 1e9 }]
monitor = [{ name = 'ball', kind = 'cross_section', frequency = 1e9 }])"}
                              .finish();
  EXPECT_NEAR(results.named("ball").column("scattering").at(0) / 0.0427, 1, 0.07);
}

TEST_P(Materials, AThinTubeOfCopperShieldsWhatIsWithinIt) {
  WaveRig rig{executor(), R"(
domain = { min = [-0.25, -0.25], max = [0.25, 0.25], cell = 0.01, polarization = 'TE' }
object = [{ shape = 'arc', center = [0, 0], radius = 0.08, width = 1e-3, angles = [0, '360 deg'], material.conductivity = 5.8e7 }]
source = [{ kind = 'plane_wave', frequency = 1e9 }]
probe = [{ at = [0, 0], quantity = 'Ey' }, { at = [0, 0.11], quantity = 'Ey' }])"};
  EXPECT_EQ(test::largestMagnitude(rig.run(300).trace(0)), 0);
  EXPECT_GT(test::largestMagnitude(rig.trace(1)), 0.5);
}

TEST_P(Materials, SlantedInterfacesOfHighContrastStayStableAtTheLargestTimeStep) {
  for (
      const char* scene :
      {R"(domain = { min = [0, 0], max = [20, 18], cell = 1, boundary = 'metal', polarization = 'TE', courant = 0.7071 }
object = [{ shape = 'circle', center = [9.3, 8.1], radius = 5.2, material.permittivity = 80 },
          { shape = 'polygon', points = [[0, 3], [19, 17], [19, 16]], material.permittivity = 12 }]
source = [{ at = [3, 13], waveform = 'pulse', band = [1e7, 8e7] }]
probe = [{ at = [16, 4] }])",
       R"(domain = { min = [0, 0, 0], max = [10, 9, 8], cell = 1, boundary = 'metal', courant = 0.5773 }
object = [{ shape = 'sphere', center = [5.3, 4.1, 3.6], radius = 2.7, material.permittivity = 80 }]
source = [{ at = [2, 2, 6], component = 'Hx', waveform = 'pulse', band = [1e7, 8e7] }]
probe = [{ at = [8, 7, 2], quantity = 'Hx' }])"}) {
    WaveRig rig{executor(), scene};
    const float early = test::largestMagnitude(rig.run(3000).trace(0));
    EXPECT_GT(early, 0);
    EXPECT_LT(test::largestMagnitude(rig.run(40000).trace(0, 3000)), 2 * early);
  }
}

}  // namespace
}  // namespace fluxarium::fdtd
