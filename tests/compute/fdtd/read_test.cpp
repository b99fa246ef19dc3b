#include <gmock/gmock.h>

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

/// Lines 1 to 4.
std::string spaceWith(const std::string& rest) {
  return "[domain]\nmin = [0, 0, 0]\nmax = [1, 1, 1]\ncell = '2 cm'\n" + rest;
}

/// Up to line 10.
std::string monitor(const std::string& keys) {
  return source("at = [0.5, 0.5]\nwaveform = 'pulse'\nband = [1e9, 2e9]\n[[monitor]]\n" + keys);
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
      {sceneWith("polarization = 'TEM'"), ":5: domain.polarization", "TM"},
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
      {rod("material = 'cheese'"), ":10: object.rod.material", "metal"},
      {rod("material.drude = { frequency = 1e9, width = -1 }"), ":10: object.rod.material.drude.width", "unstable"},
      {rod("material.debye = { strength = [1, 2], time = 1e-9 }"), "material.debye.time", "each pole needs one"},
      {rod("material.lorentz = { strength = 1, width = 1e6 }"), "material.lorentz.frequency", "missing"},
      {sceneWith("[[object]]\nshape = 'mesh'\nmaterial = 'metal'"), ":6: object", "needs a 3-D scene"},
      {sceneWith("[[object]]\nshape = 'image'\nfile = 'plan.png'\nmin = [0, 0]\nmax = [1, 1]\nmaterial = 'brick'"),
       ":7: object", "plan.png"},
      {sceneWith("[[slice]]\nname = 'x'"), ":5: slice", "only a 3-D scene"},
      {spaceWith("courant = 0.6"), ":5: domain.courant", "1/sqrt(3)"},
      {spaceWith("[[probe]]\nname = 'p'\nat = [0.5, 0.5]"), ":7: probe.p.at", "3"},
      {spaceWith("[[object]]\nshape = 'box'\nmin = [0, 0, 0]\nmax = [1, 1, 0]\nmaterial = 'wood'"), ":8: object",
       "only metal may have no thickness"},
      {spaceWith("[[source]]\nkind = 'port'\nfrom = [0.4, 0.4, 0.4]\nto = [0.5, 0.5, 0.4]\nfrequency = 1e9"),
       ":8: source", "along an axis"},
      {spaceWith("[[source]]\nkind = 'plane_wave'\npolarization = [2, 0, 0]\nfrequency = 1e9"), ":7: source",
       "across the wave's way"},
      {source("at = [0.5, 0.5]\nfrequency = 1e9\ncomponent = 'Hz'"), ":9: source.s.component", "Hx"},
      {source("kind = 'plane_wave'\nfrequency = 1e9\ndirection = [0, 0]"), ":9: source.s.direction", "points nowhere"},
      {source("kind = 'mode'\nfrom = [0.3, 0.2]\nto = [0.3, 0.8]\nfrequency = 1e9"), ":8: source.s.from",
       "guides a mode"},
      {sceneWith("[[monitor]]\nkind = 'field'"), ":5: monitor", "needs a source"},
      {source("kind = 'gaussian_beam'\nat = [0.5, 0.5]\nwaist = 0.3\nfrequency = 1e9\n[[monitor]]\nkind = "
              "'reflection'\nmin = [0.3, 0.2]\nmax = [0.3, 0.8]"),
       ":13: monitor", "measured ahead of"},
      {monitor("kind = 'cross_section'"), ":11: monitor", "plane_wave"},
      {monitor("kind = 's_parameters'"), ":11: monitor", "to be a port"},
      {monitor("name = 'series'\nkind = 'field'"), "monitor.series", "NAME.csv"},
      {monitor("kind = 'flux'\nmin = [0.05, 0.2]\nmax = [0.05, 0.8]"), ":12: monitor", "clear of the absorber"},
      {monitor("kind = 'far_field'\nfrequencies = { from = 2e9, to = 1e9 }"), "frequencies.to", "must be above"},
      {sceneWith(
           "boundary = 'metal'\n[run]\ndecay = 40\n[[source]]\nat = [0.5, 0.5]\nwaveform = 'pulse'\nfrequency = 1e9"),
       ":7: run.decay", "never die away"}};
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
       "shorts the source"},
      {rod("material.permittivity = 16\n[[source]]\nat = [0.2, 0.2]\nfrequency = 1e9"),
       "a wavelength in it spans only 7.5 cells"},
      {rod("material = 'gold'\n[[source]]\nat = [0.2, 0.2]\nfrequency = 1e9"), "the figures for gold hold from"},
      {sceneWith("[[object]]\nshape = 'box'\nmin = [0.5, 0]\nmax = [0.504, 1]\nmaterial = 'wood'"),
       "4 mm thick, which is less than a cell"},
      {rod("material = 'metal'\n[[source]]\nkind = 'plane_wave'\nfrequency = 1e9\n[[monitor]]\nkind = "
           "'reflection'\nmin = [0.8, 0.2]\nmax = [0.8, 0.8]"),
       "before this monitor"},
      {monitor("kind = 'field'\nfrequency = 2.9e9"), "next to nothing at 2.9 GHz"},
      {monitor("kind = 'far_field'\nmin = [0.2, 0.2]\nmax = [0.4, 0.4]"), "lies outside this box"}};
  for (const auto& [toml, warning] : doubts) {
    EXPECT_THAT(test::waveScene(toml)->warnings, ElementsAre(HasSubstr(warning)));
  }
}

}  // namespace
}  // namespace fluxarium::fdtd
