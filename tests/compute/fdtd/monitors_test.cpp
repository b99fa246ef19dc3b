// Each monitor against a closed form.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <glm/vec2.hpp>
#include <numbers>

#include "compute/fdtd/validation/exact.h"
#include "tests/compute/fdtd/wave_rig.h"
#include "tests/support/executors.h"

namespace fluxarium::fdtd {
namespace {

using std::numbers::pi;
using test::WaveRig;
using testing::DoubleNear;
using testing::Each;
using testing::HasSubstr;
using testing::Pointwise;

using Monitoring = test::OnEachExecutor;
RUN_ON_EACH_EXECUTOR(Monitoring);

std::string lineCurrent(const std::string& waveform, const std::string& run = "until = '25 ns'") {
  return fmt::format(R"(
domain = {{ min = [-0.3, -0.3], max = [0.3, 0.3], cell = '5 mm' }}
run = {{ {} }}
source = [{{ at = [0, 0], frequency = 1.5e9, amplitude = 2, waveform = '{}' }}]
monitor = [{{ name = 'field', kind = 'field', min = [0.05, 0], max = [0.2, 0] }},
           {{ name = 'power', kind = 'flux', min = [-0.1, -0.2], max = [0.15, 0.1] }},
           {{ name = 'far', kind = 'far_field', step = '30 deg' }}]
)",
                     run, waveform);
}

TEST_P(Monitoring, ALineCurrentHasHankelsFieldAndPowerUnderASineAndUnderAPulse) {
  for (const char* waveform : {"sine", "pulse"}) {
    SCOPED_TRACE(waveform);
    const Results results = WaveRig{executor(), lineCurrent(waveform)}.finish();
    ASSERT_EQ(results.named("field").rows.size(), 31U);
    for (const std::vector<double>& row : results.named("field").rows) {
      EXPECT_LT(std::abs(std::polar(row[2], row[3] * pi / 180) / lineCurrentField(1.5e9, row[0]) - 2.0), 0.02);
    }
    for (const std::vector<double>& row : results.named("power").rows) {
      EXPECT_NEAR(row[1] / (pi * row[0] * kMu0), 1, 0.01) << row[0];
    }
    EXPECT_THAT(results.named("far").column("directivity_dbi"), Each(DoubleNear(0, 0.03)));
    EXPECT_THAT(results.named("far").column("intensity"), Each(DoubleNear(0.75e9 * kMu0, 7.5e6 * kMu0)));
    EXPECT_THAT(results.all, Each(testing::Field(&Result::doubt, "")));
  }
}

TEST_P(Monitoring, AMonitorSaysWhenItHasNotConverged) {
  EXPECT_THAT(WaveRig(executor(), lineCurrent("pulse", "until = '2 ns'")).finish().all,
              Each(testing::Field(&Result::doubt, HasSubstr("too little time"))));
  const std::string ringing =
      lineCurrent("pulse", "until = '12 ns'") +
      "object = [{ shape = 'circle', center = [0, 0], radius = 0.04, material.permittivity = 30 }]";
  EXPECT_THAT(WaveRig(executor(), ringing).finish().named("power").doubt, HasSubstr("it changed by"));
}

TEST_P(Monitoring, ARunEndsItselfOnceTheFieldsHaveDiedAway) {
  WaveRig rig{executor(), lineCurrent("pulse", "until = '1 us', decay = '60 dB'")};
  EXPECT_FALSE(rig.run(300).simulation().hasEnded());
  rig.finish();
  EXPECT_TRUE(rig.simulation().hasEnded());
  EXPECT_LT(rig.simulation().time(), 10e-9);
}

TEST_P(Monitoring, AShortCurrentInSpaceRadiatesAsHertzSays) {
  for (const char* component : {"Ez", "Hz"}) {
    const Results results = WaveRig{executor(), fmt::format(R"(
domain = {{ min = [-18, -18, -18], max = [18, 18, 18], cell = 1, pml_cells = 8 }}
run.decay = 70
source = [{{ at = [0, 0, 0], component = '{}', waveform = 'pulse', frequency = 1e7 }}]
monitor = [{{ name = 'power', kind = 'flux', min = [-6, -7, -6], max = [6, 6, 8], frequency = 1e7 }},
           {{ name = 'far', kind = 'far_field', step = '45 deg' }}]
)",
                                                            component)}
                                .finish();
    const double wavenumber = 2 * pi * 1e7 / kSpeedOfLight;
    EXPECT_NEAR(results.named("power").rows.at(0).at(1) / (kImpedance0 * wavenumber * wavenumber / (12 * pi)), 1, 0.02);
    for (const std::vector<double>& row : results.named("far").rows) {
      EXPECT_NEAR(std::pow(10, row[3] / 10), 1.5 * std::pow(std::sin(row[1] * pi / 180), 2), 0.015) << component;
    }
  }
}

TEST_P(Monitoring, AFaintlyLossyRodAbsorbsInProportionToItsArea) {
  const Result result = WaveRig{executor(), R"(
domain = { min = [-40, -40], max = [40, 40], cell = 1, polarization = 'TE' }
run.decay = 80
object = [{ shape = 'circle', center = [0, 0], radius = 10, material.conductivity = 1e-6 }]
source = [{ kind = 'plane_wave', direction = [2, 1], amplitude = 3, waveform = 'pulse', frequency = 1e7 }]
monitor = [{ name = 'rod', kind = 'cross_section', frequencies.count = 3 }]
)"}
                            .finish()
                            .named("rod");
  const double expected = 1e-6 * kImpedance0 * pi * 100;
  EXPECT_THAT(result.column("absorption"), Each(DoubleNear(expected, 0.02 * expected)));
  EXPECT_THAT(result.column("scattering"), Each(testing::Lt(0.01 * expected)));
}

TEST_P(Monitoring, ReflectionOfACurrentsWaveIsMeasuredAgainstARunWithoutTheObjects) {
  const Results results = WaveRig{executor(), R"(
domain = { min = [-80.5, 0], max = [80.5, 4], cell = 1, boundary.y = 'magnetic', pml_cells = 20 }
run.decay = 80
object = [{ shape = 'box', min = [0, -1], max = [20, 5], material.permittivity = 4 }]
source = [{ kind = 'line', from = [-50, 0], to = [-50, 4], waveform = 'pulse', frequency = 4e6 }]
monitor = [{ name = 'r', kind = 'reflection', min = [-30, 0], max = [-30, 4] },
           { name = 't', kind = 'transmission', min = [40, 0], max = [40, 4] }]
)"}
                              .finish();
  ASSERT_EQ(results.named("r").rows.size(), 101U);
  for (std::size_t row = 0; row < 101; ++row) {
    const SlabShares exact = slabShares(4, 20, results.named("r").rows[row][0]);
    EXPECT_NEAR(results.named("r").rows[row][1], exact.reflection, 0.006);
    EXPECT_NEAR(results.named("t").rows[row][1], exact.transmission, 0.006);
  }
}

TEST_P(Monitoring, EachKindOfWallGivesItsOwnModesAndLossGivesThemTheirQ) {
  struct Case {
    const char* keys;
    std::vector<glm::dvec2> periods;  // Across the box.
  };
  for (const auto& [keys, periods] :
       std::vector<Case>{{"boundary = 'magnetic'", {{0.5, 0}, {0, 0.5}, {0.5, 0.5}, {1, 0}, {1, 0.5}}},
                         {"boundary = 'periodic'", {{1, 0}}},
                         {"boundary = { x = 'periodic', y = 'metal' }", {{0, 0.5}, {1, 0.5}}},
                         {"polarization = 'TE', boundary = { x = 'magnetic', y = 'metal' }",
                          {{0.5, 0}, {0.5, 0.5}, {1, 0}, {1, 0.5}}}}) {
    const Result modes = WaveRig{executor(), fmt::format(R"(
domain = {{ min = [0, 0], max = [30, 19], cell = 1, {} }}
run.until = '8 us'
object = [{{ shape = 'box', min = [-9, -9], max = [40, 40], material.conductivity = 4e-6 }}]
source = [{{ at = [2, 3], waveform = 'pulse', band = [4e6, 14e6] }}]
monitor = [{{ name = 'modes', kind = 'resonances', at = [27, 16] }}]
)",
                                                         keys)}
                             .finish()
                             .named("modes");
    std::vector<double> frequencies;
    std::vector<double> qualities;
    for (const glm::dvec2 each : periods) {
      frequencies.push_back(kSpeedOfLight * std::hypot(each.x / 30, each.y / 19));
      qualities.push_back(2 * pi * frequencies.back() * kEpsilon0 / 4e-6);
    }
    EXPECT_THAT(modes.column("frequency"), Pointwise(DoubleNear(2e4), frequencies)) << keys;
    EXPECT_THAT(modes.column("q"), Pointwise(DoubleNear(0.5), qualities)) << keys;
  }
}

}  // namespace
}  // namespace fluxarium::fdtd
