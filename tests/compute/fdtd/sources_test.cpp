// Waves that are sent one way, and ports.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "tests/compute/fdtd/wave_rig.h"
#include "tests/support/executors.h"

namespace fluxarium::fdtd {
namespace {

using test::largestMagnitude;
using test::WaveRig;
using testing::DoubleNear;
using testing::Each;

using Sources = test::OnEachExecutor;
RUN_ON_EACH_EXECUTOR(Sources);

TEST_P(Sources, APlaneWaveFillsItsBoxWithItsAmplitudeAndNothingOutside) {
  constexpr std::string_view kScene = R"(
domain = {{ min = [0, 0{0}], max = [40, 40{1}], cell = 1, pml_cells = 5{2} }}
source = [{{ kind = 'plane_wave', frequency = '15 MHz', amplitude = 2, min = [10, 10{3}], max = [30, 30{4}], {5} }}]
probe = [{{ quantity = '{6}', at = [20, 20{7}] }}, {{ quantity = '{6}', at = [33, 27{7}] }}, {{ quantity = '{6}', at = [12, 7{7}] }}]
)";
  const auto flat = [&](const char* polarization, const char* direction, const char* quantity) {
    return fmt::format(kScene, "", "", polarization, "", "", direction, quantity, "");
  };
  const auto solid = [&](const char* keys) {
    return fmt::format(kScene, ", 0", ", 30", "", ", 8", ", 22", keys, "Ez", ", 15.5");
  };
  struct Case {
    std::string scene;
    double amplitude;
    double leak;
  };
  for (const auto& [scene, amplitude, leak] :
       std::vector<Case>{{flat("", "direction = [-1, 0]", "Ez"), 2, 1e-5},
                         {flat("", "direction = [3, -2]", "Ez"), 2, 2e-3},
                         {flat(", polarization = 'TE'", "direction = [-1, 2]", "Hz"), 2 / 376.73, 2e-3},
                         {solid("direction = [0, 1, 0], polarization = [1, 0, 1]"), std::numbers::sqrt2, 1e-5},
                         {solid("direction = [2, 2, 1]"), 2 * std::sqrt(8.0) / 3, 2e-3}}) {
    WaveRig rig{executor(), scene};
    rig.run(400);
    EXPECT_NEAR(largestMagnitude(rig.trace(0, 80)) / amplitude, 1, 0.02) << scene;
    EXPECT_LT(largestMagnitude(rig.trace(1)) / amplitude, leak) << scene;
    EXPECT_LT(largestMagnitude(rig.trace(2)) / amplitude, leak) << scene;
  }
}

TEST_P(Sources, ABeamNarrowsToItsWaistAtItsFocusAndSendsNothingBack) {
  // The wavelength is 1 m, so the beam is wider by the root of two at 4 pi m from its waist.
  for (const char* polarization : {"TM", "TE"}) {
    WaveRig rig{executor(), fmt::format(R"(
domain = {{ min = [-2, -10], max = [15, 10], cell = 0.0625, polarization = '{0}' }}
source = [{{ kind = 'gaussian_beam', at = [-0.5, 0], waist = 2, focus = 13.066, frequency = 299792458 }}]
probe = [{{ quantity = '{1}', at = [12.566, 0] }}, {{ quantity = '{1}', at = [12.566, 2] }}, {{ quantity = '{1}', at = [0, 0] }},
         {{ quantity = '{1}', at = [0, 2.828] }}, {{ quantity = '{1}', at = [-1.2, 0] }}]
)",
                                        polarization, polarization[1] == 'M' ? "Ez" : "Ey")};
    rig.run(800);
    const auto amplitude = [&](std::size_t probe) { return largestMagnitude(rig.trace(probe, 64)); };
    EXPECT_NEAR(amplitude(0), 1, 0.04) << polarization;
    EXPECT_NEAR(amplitude(1) / amplitude(0), std::exp(-1), 0.015) << polarization;
    EXPECT_NEAR(amplitude(2) / amplitude(0), std::pow(2, -0.25), 0.03) << polarization;
    EXPECT_NEAR(amplitude(3) / amplitude(2), std::exp(-1), 0.015) << polarization;
    EXPECT_LT(amplitude(4), 0.02) << polarization;
  }
}

TEST_P(Sources, AModeGoesDownAStraightGuideWholeAndOneWay) {
  for (const auto& [polarization, mode] : {std::pair{"TM", 1}, {"TM", 2}, {"TE", 1}}) {
    WaveRig rig{executor(), fmt::format(R"(
domain = {{ min = [-40, 0], max = [40, 90], cell = 1, polarization = '{}' }}
run.until = '4 us'
object = [{{ shape = 'box', min = [-7.3, -9], max = [7, 99], material.permittivity = 6 }}]
source = [{{ kind = 'mode', mode = {}, from = [-28, 65], to = [28, 65], direction = [0, -1], waveform = 'pulse', band = [7.5e6, 8.5e6] }}]
monitor = [{{ name = 'through', kind = 'transmission', min = [-28, 15], max = [28, 15], frequencies.count = 3 }},
           {{ name = 'ahead', kind = 'flux', min = [-28, 20], max = [28, 20], frequency = 8e6 }},
           {{ name = 'behind', kind = 'flux', min = [-28, 75], max = [28, 75], frequency = 8e6 }}]
)",
                                        polarization, mode)};
    rig.run(2500);
    const Results results = *rig.run(2500).simulation().results(true);
    EXPECT_THAT(results.named("through").column("mode"), Each(DoubleNear(1, 0.005))) << polarization << mode;
    EXPECT_LT(std::abs(results.named("behind").rows.at(0).at(1)), -1e-4 * results.named("ahead").rows.at(0).at(1));
  }
}

/// Two ports of 50 ohms, joined at both ends by wires of 2 mm, in a metal box.
std::string joinedPorts(const std::string& more) {
  return R"(
domain = { min = [0, 0, 0], max = [8e-3, 6e-3, 6e-3], cell = 1e-3, boundary = 'metal' }
run.until = '12 ns'
source = [{ kind = 'port', from = [3e-3, 3e-3, 2e-3], to = [3e-3, 3e-3, 4e-3], waveform = 'pulse', band = [1e8, 3e9], amplitude = 2 },
          { kind = 'port', from = [5e-3, 3e-3, 2e-3], to = [5e-3, 3e-3, 4e-3] }]
monitor = [{ name = 's', kind = 's_parameters', frequencies = [1e8, 3e9] }]
object = [{ shape = 'wire', from = [3e-3, 3e-3, 2e-3], to = [5e-3, 3e-3, 2e-3], material = 'metal' },
          { shape = 'wire', from = [3e-3, 3e-3, 4e-3], to = [5e-3, 3e-3, 4e-3], material = 'metal' })" +
         more + "]";
}

TEST_P(Sources, JoinedPortsAreMatchedLosslessAndReciprocal) {
  const Result result = WaveRig{executor(), joinedPorts("")}.finish().named("s");
  EXPECT_NEAR(result.column("resistance").at(0), 50, 0.1);
  EXPECT_GT(result.column("reactance").at(0), 0);  // The loop is an inductor.
  EXPECT_NEAR(result.column("s21_db").at(0), 0, 0.01);
  EXPECT_THAT(result.column("s21_deg").at(0), testing::AllOf(testing::Lt(0), testing::Gt(-3)));
  const auto power = [&](const char* column) { return std::pow(10, result.column(column).at(1) / 10); };
  EXPECT_GT(power("s11_db"), 0.05);
  EXPECT_NEAR(power("s11_db") + power("s21_db"), 1, 1e-3);
  EXPECT_NEAR(power("s12_db"), power("s21_db"), 1e-4);
  EXPECT_EQ(result.extension, ".s2p");
}

TEST_P(Sources, AResistorAcrossTwoPortsReflectsAsOhmSays) {
  // Two cells of 40 S/m in a row are 50 ohms.
  const Result result = WaveRig{executor(), joinedPorts(R"(,
    { shape = 'box', min = [3.5e-3, 2.5e-3, 2e-3], max = [4.5e-3, 3.5e-3, 4e-3], material.conductivity = 40 })")}
                            .finish()
                            .named("s");
  EXPECT_NEAR(result.column("s11_db").at(0), 20 * std::log10(1 / 3.0), 0.5);
  EXPECT_NEAR(result.column("s21_db").at(0), 20 * std::log10(2 / 3.0), 0.25);
}

}  // namespace
}  // namespace fluxarium::fdtd
