#include <gmock/gmock.h>

#include "compute/fdtd/media.h"
#include "compute/run/start.h"
#include "tests/compute/fdtd/wave_rig.h"

namespace fluxarium::fdtd {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// Lines 1 to 4.
std::string sceneWith(const std::string& rest) {
  return "[domain]\nmin = [0, 0]\nmax = [1, 1]\ncell = '1 cm'\n" + rest;
}

std::string source(const std::string& keys) {
  return sceneWith("[[source]]\nname = 's'\n" + keys);
}

std::string rod(const std::string& keys) {
  return sceneWith("[[object]]\nname = 'rod'\nshape = 'circle'\ncenter = [0.5, 0.5]\nradius = 0.2\n" + keys);
}

TEST(WaveScenes, EachMistakeIsNamedWithItsLineKeyAndCause) {
  struct Mistake {
    std::string toml;
    const char* place;
    const char* cause;
  };
  const std::vector<Mistake> mistakes{
      {sceneWith("courant = 0.71"), ":5: domain.courant", "unstable"},
      {sceneWith("pml_cells = 50"), ":5: domain.pml_cells", "no room"},
      {sceneWith("pml_cels = 5"), ":5: domain.pml_cels", "pml_cells"},
      {sceneWith("polarization = 'TE'"), ":5: domain.polarization", "TM"},
      {sceneWith("[view]\nrange = 'fixed'"), ":6: view.range", "view.limit"},
      {"[domain]\nmin = [0, 0]\nmax = [1, -1]\ncell = 0.01", ":3: domain.max", "greater than domain.min"},
      {"[domain]\nmin = [0, 0]\nmax = [1, 1]\ncell = 1", ":4: domain.cell", "fewer than 4 cells"},
      {"[domain]\nmin = [0, 0]\nmax = [1e9, 1]\ncell = 0.01", ":4: domain.cell", "memory"},
      {"[domain]\nmin = [0, 0]\nmax = [1, 1]\ncell = '1 um'", ":4: domain.cell", "1000000 × 1000000 cells need"},
      {source("at = [1.01, 0.5]\nfrequency = 1e9"), ":7: source.s.at", "outside the domain"},
      {source("at = [0.5, nan]\nfrequency = 1e9"), ":7: source.s.at", ""},
      {source("at = [0.5, 0.5]\nfrequency = '1 m'"), ":8: source.s.frequency", "Hz"},
      {source("at = [0.5, 0.5]\nfrequency = '15 GHz'"), ":8: source.s.frequency", "too few"},
      {source("at = [0.5, 0.5]"), "source.s.frequency", "missing"},
      {source("at = [0.5, 0.5]\nfrequency = 1e9\nhard = true\namplitude = '1 A'"), ":10: source.s.amplitude", "V/m"},
      {source("at = [0.5, 0.5]\nfrequency = 1e9\nsteer = 0.1"), ":9: source.s.steer", ""},
      {source("kind = 'line'\nfrom = [0.5, 0.5]\nto = [0.5, 0.5]\nfrequency = 1e9"), ":9: source.s.to", "same point"},
      {sceneWith("[[probe]]\nname = 'p'\nat = [0.5, -2]"), ":7: probe.p.at", "outside the domain"},
      {rod(""), "object.rod.material", "missing"},
      {rod("material = { permittivity = 0.5 }"), ":10: object.rod.material.permittivity", "outrun"},
      {rod("material = 'cheese'"), ":10: object.rod.material", "metal"}};
  const auto cpu = makeCpuExecutor();
  for (const Mistake& mistake : mistakes) {
    EXPECT_THAT([&] { startSimulation(*test::waveScene(mistake.toml), *cpu); },
                testing::ThrowsMessage<InputError>(AllOf(HasSubstr(mistake.place), HasSubstr(mistake.cause))))
        << mistake.toml;
    EXPECT_EQ(cpu->usedBytes(), 0U);
  }
}

TEST(WaveScenes, WhatIsLegalButDoubtfulGetsAWarning) {
  const std::vector<std::pair<std::string, const char*>> doubts{
      {"[domain]\nmin = [0, 0]\nmax = [1, 1.003]\ncell = 0.01", "not a whole number of cells"},
      {source("at = [0.5, 0.5]\nfrequency = '5 GHz'"), "only 6.0 cells"},
      {source("at = [0.5, 0.5]\nfrequency = 1.5"), "unit such as GHz"},
      {source("at = [0.05, 0.5]\nfrequency = 1e9"), "in the absorber"},
      {source("at = [0.5, 0.5]\nfrequency = 1e9\nwaveform = 'pulse'\nband = [1e9, 2e9]"), "goes by its band"},
      {rod("material = 'metal'\n[[probe]]\nat = [0.5, 0.5]"), "where Ez is zero"},
      {sceneWith("boundary = 'metal'\n[[source]]\nat = [0, 0.5]\nfrequency = 1e9"), "shorts the source"},
      {rod("material = 'metal'\n[[source]]\nkind = 'line'\nfrom = [0.4, 0.5]\nto = [0.6, 0.5]\nfrequency = 1e9"),
       "shorts the source"}};
  for (const auto& [toml, warning] : doubts) {
    EXPECT_THAT(test::waveScene(toml)->warnings, ElementsAre(HasSubstr(warning)));
  }
}

constexpr Domain kUnitGrid{.cell = 1, .cells = {100, 100}, .courant = 0.5};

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
  for (const auto& [shape, area] : shapes) {
    const Media media = rasterize(kUnitGrid, {{"", shape, {.permittivity = 1001}}});
    double sum = 0;
    for (int j = 1; j < 100; ++j) {
      for (int i = 1; i < 100; ++i) {
        sum += std::pow(media.map().find(i, j)->medium.refractiveIndex, 2) - 1;
      }
    }
    EXPECT_NEAR(sum / 1000 / area, 1, 1e-5);
  }
}

int metalNodes(const std::vector<Object>& objects) {
  const Media media = rasterize(kUnitGrid, objects);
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
    const Object foil{"", Box{{x, -5}, {x + 1e-4, 105}}, metal};
    EXPECT_EQ(metalNodes({foil}), 99) << x;
    EXPECT_EQ(metalNodes({foil, {"", Box{{10, -5}, {x, 105}}, {.permittivity = 4}}}), 99) << x;
    EXPECT_EQ(metalNodes({{"", Circle{{x, x}, 0.19}, metal}}), 1) << x;
  }
  // A wall five nodes thick, and a slit through nine rows of it, cut flush with its faces and in two pieces.
  EXPECT_EQ(metalNodes({{"", Box{{40, -5}, {44, 105}}, metal},
                        {"", Box{{40, 20}, {44, 25}}, {}},
                        {"", Box{{40, 25}, {44, 30}}, {}}}),
            5 * 90);
}

TEST(Media, PutMetalFacesOnTheirNodesAndLetTheLaterObjectWin) {
  const Media media =
      rasterize(kUnitGrid, {{"", Box{{10, 10}, {60.4, 60}}, {.metal = true}}, {"", Box{{20, 20}, {40, 40}}, {}}});
  std::vector<int> ends;
  for (int run = media.firstRun[30]; run < media.firstRun[31]; ++run) {
    ends.push_back(media.runs[run].end);
  }
  // Wall, vacuum, metal on 10 to 20, the hole, metal on 40 to 60, vacuum.
  EXPECT_THAT(ends, ElementsAre(1, 10, 21, 40, 61, 100));
}

}  // namespace
}  // namespace fluxarium::fdtd
