// Each feature against a closed-form answer. Cells are 1 cm and sines 749.481145 MHz: 40 cells or 80 steps a period.

#include <fmt/core.h>

#include <complex>
#include <numbers>

#include "compute/fdtd/grid/constants.h"
#include "compute/fdtd/validation/exact.h"
#include "tests/compute/fdtd/wave_rig.h"
#include "tests/support/executors.h"

namespace fluxarium::fdtd {
namespace {

using std::numbers::pi;
using test::largestDifference;
using test::largestMagnitude;
using test::WaveRig;

constexpr double kFrequency = kSpeedOfLight / 0.4;
constexpr int kPeriodSteps = 80;

std::string domain(double halfX, double halfY, const char* more = "") {
  return fmt::format("domain = {{ min = [{}, {}], max = [{}, {}], cell = 0.01{} }}\n", -halfX, -halfY, halfX, halfY,
                     more);
}

std::string sine(const std::string& keys) {
  return fmt::format("[[source]]\nname = 's'\nfrequency = {}\n{}\n", kFrequency, keys);
}

std::string probe(double x, double y, const char* quantity = "Ez") {
  return fmt::format("[[probe]]\nat = [{}, {}]\nquantity = '{}'\n", x, y, quantity);
}

std::string slab(double from, double to, const char* material) {
  return fmt::format("[[object]]\nshape = 'box'\nmin = [{}, -9]\nmax = [{}, 9]\nmaterial = {}\n", from, to, material);
}

/// The complex amplitude over the last period.
std::complex<double> phasor(const WaveRig& rig, std::size_t index) {
  std::complex<double> sum;
  int step = 0;
  for (const float value : rig.trace(index, kPeriodSteps)) {
    sum += std::polar(2.0 / kPeriodSteps, 2 * pi * ++step / kPeriodSteps) * static_cast<double>(value);
  }
  return sum;
}

/// Metal plates 0.6 m apart, with a sheet current across them that launches their lowest mode and no other.
std::string guide() {
  return domain(2, 0.3, ", boundary.y = 'metal', pml_cells = 40") +
         sine("kind = 'line'\nfrom = [-1, -0.3]\nto = [-1, 0.3]\nprofile = 'cosine'\namplitude = '2 A/m'\nramp = 12");
}

/// That mode's propagation constant.
std::complex<double> guideConstant(double permittivity, double conductivity = 0) {
  const double omega = 2 * pi * kFrequency;
  const std::complex<double> relative{permittivity, conductivity / (omega * kEpsilon0)};
  return std::sqrt(relative * std::pow(omega / kSpeedOfLight, 2) - std::pow(pi / 0.6, 2));
}

using Physics = test::OnEachExecutor;
RUN_ON_EACH_EXECUTOR(Physics);

// Unless a test says otherwise, 1 % allows for the grid's error at 40 cells a wavelength, about (2 pi / 40)^2 / 8.

TEST_P(Physics, ASineBetweenNodesGivesTheHankelFunctionAtAProbeBetweenNodes) {
  WaveRig rig{executor(), domain(0.8, 0.8) + sine("at = [0.004, -0.007]\namplitude = '3 A'") + probe(0.4025, 0.2961)};
  rig.run(15 * kPeriodSteps);
  // sin(w t) is the phasor i.
  const auto expected = std::complex{0.0, 3.0} * lineCurrentField(kFrequency, std::hypot(0.3985, 0.3031));
  EXPECT_LT(std::abs(phasor(rig, 0) / expected - 1.0), 0.01);
}

TEST_P(Physics, ASheetCurrentLaunchesAGuidedModeOfTheRightEAndH) {
  WaveRig rig{executor(), guide() + probe(0.5, 0) + probe(0.5, 0, "Hy") + probe(0.5, 0.3, "Hx")};
  rig.run(40 * kPeriodSteps);
  const double beta = guideConstant(1).real();
  EXPECT_NEAR(std::abs(phasor(rig, 0)) / (2 * pi * kFrequency * kMu0 / beta), 1, 0.01);
  EXPECT_NEAR(std::abs(phasor(rig, 1)), 1, 0.01);  // Half of the sheet's 2 A/m goes each way.
  EXPECT_NEAR(std::abs(phasor(rig, 2)) / (pi / 0.6 / beta), 1, 0.01);
}

TEST_P(Physics, ALossyDielectricHasTheRightWavelengthAndDamping) {
  WaveRig rig{executor(),
              guide() + slab(-9, 9, "{ permittivity = 2, conductivity = 0.01 }") + probe(0, 0) + probe(0.1, 0)};
  rig.run(40 * kPeriodSteps);
  const std::complex<double> measured = std::log(phasor(rig, 1) / phasor(rig, 0)) / std::complex{0.0, 0.1};
  EXPECT_NEAR(measured.real() / guideConstant(2, 0.01).real(), 1, 0.01);
  EXPECT_NEAR(measured.imag() / guideConstant(2, 0.01).imag(), 1, 0.01);
}

TEST_P(Physics, AnInterfaceReflectsAsFresnelSaysFromWhereverItLiesInACell) {
  WaveRig empty{executor(), guide() + probe(-0.05, 0)};
  const std::complex<double> incident = phasor(empty.run(40 * kPeriodSteps), 0);
  for (const double face : {0.0, 0.0025, 0.005}) {
    WaveRig rig{executor(), guide() + slab(face, 9, "{ permittivity = 2 }") + probe(-0.05, 0)};
    const std::complex<double> reflection = phasor(rig.run(40 * kPeriodSteps), 0) / incident - 1.0;
    const auto expected = (guideConstant(1) - guideConstant(2)) / (guideConstant(1) + guideConstant(2)) *
                          std::polar(1.0, 2 * guideConstant(1).real() * (face + 0.05));
    // A face moved by a quarter of a cell would be off by 7 %.
    EXPECT_LT(std::abs(reflection / expected - 1.0), 0.025) << face;
  }
}

TEST_P(Physics, NoSheetOfMetalIsThinEnoughToLeak) {
  const std::string slanted =
      "[[object]]\nshape = 'polygon'\npoints = [[-0.3, -1], [-0.2999, -1], [0.4001, 1], [0.4, 1]]\nmaterial = "
      "'metal'\n";
  for (const std::string& sheet : {slab(0.0042, 0.0043, "'metal'"), slab(0.00499, 0.00501, "'metal'"), slanted}) {
    WaveRig rig{executor(), guide() + sheet + probe(-0.5, 0) + probe(0.5, 0)};
    rig.run(1000);
    EXPECT_GT(largestMagnitude(rig.trace(0)), 10);
    EXPECT_EQ(largestMagnitude(rig.trace(1)), 0) << sheet;
  }
}

TEST_P(Physics, AHardSourceSetsTheFieldWhateverComesBack) {
  WaveRig rig{executor(), domain(0.3, 0.2, ", boundary = 'metal'") +
                              sine("at = [0.1, 0]\nhard = true\namplitude = '7 V/m'\nramp = 0") + probe(0.1, 0)};
  const std::vector<float> trace = rig.run(500).trace(0);
  for (std::size_t row = 0; row < trace.size(); ++row) {
    ASSERT_NEAR(trace[row], 7 * std::sin(2 * pi * kFrequency * rig.samples().times[row]), 1e-5);
  }
}

TEST_P(Physics, ThePhaseCarriesOnWhenTheFrequencyChanges) {
  WaveRig rig{executor(), domain(0.2, 0.2) + sine("at = [0, 0]\nhard = true") + probe(0, 0)};
  rig.run(1010).set("source.s.frequency", fmt::format("{}", 1.6 * kFrequency));
  const std::vector<float> after = rig.run(100).trace(0, 100);
  for (int step = 1; step <= 100; ++step) {
    ASSERT_NEAR(after[step - 1], std::sin(2 * pi * (1010 + 1.6 * step) / kPeriodSteps), 1e-6);
  }
}

TEST_P(Physics, NoElementOfAnArrayJumpsInPhaseAndEachSettlesOnItsNewDelay) {
  const std::string array =
      "kind = 'phased_array'\nfrom = [-0.5, 0]\nto = [0.5, 0]\nelements = 3\nsteer = 0.5\nhard = true";
  WaveRig rig{executor(), domain(0.7, 0.2) + sine(array) + probe(0, 0) + probe(0.5, 0)};
  rig.run(400).set("source.s.frequency", fmt::format("{}", kFrequency / 2));
  rig.run(33).set("source.s.steer", "-0.3");
  rig.run(50).set("source.s.frequency", fmt::format("{}", kFrequency));
  const std::vector<float> end = rig.run(1000).trace(1);
  const std::span<const float> trace{end};
  EXPECT_LT(largestDifference(trace.subspan(1), trace.first(trace.size() - 1)), 1.4 * 2 * pi / kPeriodSteps);
  EXPECT_NEAR(std::arg(phasor(rig, 1) / phasor(rig, 0)), 2 * pi / 0.4 * 0.5 * std::sin(-0.3), 1e-5);
}

TEST_P(Physics, AThinResistiveSheetPassesTheSameShareWhereverItLies) {
  WaveRig empty{executor(), guide() + probe(0.5, 0)};
  const double incident = std::abs(phasor(empty.run(40 * kPeriodSteps), 0));
  const double impedance = 2 * pi * kFrequency * kMu0 / guideConstant(1).real();
  for (const double x : {0.0, 0.0003, 0.002}) {
    WaveRig rig{executor(), guide() + slab(x, x + 1e-5, "{ conductivity = 250 }") + probe(0.5, 0)};
    EXPECT_NEAR(std::abs(phasor(rig.run(40 * kPeriodSteps), 0)) / incident * (1 + impedance * 250e-5 / 2), 1, 0.01)
        << x;
  }
}

TEST_P(Physics, ThePhaseIsStillExactAfterAThousandMillionSteps) {
  WaveRig rig{executor(), domain(0.2, 0.2) + sine("at = [0, 0]\nhard = true") + probe(0, 0)};
  State late = rig.simulation().save();
  store(late, "step", std::vector<std::int64_t>{1'000'000'000});
  rig.simulation().restore(late);
  EXPECT_NEAR(rig.run(10).trace(0).back(), std::sin(2 * pi * 10 / kPeriodSteps), 1e-6);
}

TEST_P(Physics, AnArrayIsTheSumOfItsDelayedElementsAndSteersTowardsItsToEnd) {
  const std::string array =
      sine("kind = 'phased_array'\nfrom = [-0.35, -0.6]\nto = [0.35, -0.6]\nelements = 6\nsteer = '30 deg'");
  WaveRig rig{executor(), domain(1, 0.9) + array + probe(0.7, 0.6) + probe(-0.7, 0.6)};
  rig.run(15 * kPeriodSteps);
  std::complex<double> expected;
  for (int element = 0; element < 6; ++element) {
    const double x = -0.35 + 0.14 * element;
    expected += std::polar(1.0, 2 * pi / 0.4 * x * 0.5) * lineCurrentField(kFrequency, std::hypot(0.7 - x, 1.2));
  }
  EXPECT_NEAR(std::abs(phasor(rig, 0)) / std::abs(expected), 1, 0.01);
  EXPECT_GT(std::abs(phasor(rig, 0)), 3 * std::abs(phasor(rig, 1)));
}

TEST_P(Physics, APulseLeavesNothingBehindEvenMuchLaterAtTheLargestTimeStep) {
  WaveRig rig{executor(), domain(0.3, 0.3, ", courant = 0.7071") + slab(0.1, 9, "{ permittivity = 6 }") +
                              sine("at = [0, 0]\nwaveform = 'pulse'") + probe(0.05, 0.05)};
  rig.run(100'000);
  EXPECT_LT(largestMagnitude(rig.array("Ez")), 1e-5 * largestMagnitude(rig.trace(0)));
}

TEST_P(Physics, TheViewsShowEzTheMagnitudeOfHAndTheMeanIntensity) {
  WaveRig rig{executor(), guide() + slab(-9, 9, "{ permittivity = 2.25 }") + probe(0.503, 0.004), {.watched = true}};
  rig.run(60 * kPeriodSteps);
  const ViewRequest request{.cursor = glm::dvec2{0.503, 0.004}};
  EXPECT_NEAR(rig.publish(request).layer.atCursor.value(), rig.trace(0).back(), 1e-3);

  rig.set("view.field", "intensity");
  const double intensity = 1.5 * std::norm(phasor(rig, 0)) / (2 * kImpedance0);
  EXPECT_NEAR(rig.publish(request).layer.atCursor.value() / intensity, 1, 0.03);  // The mean ripples by 2 %.

  rig.set("view.field", "H");
  double strongest = 0;
  for (int step = 0; step < kPeriodSteps / 2; ++step) {
    strongest = std::max(strongest, rig.run(1).publish(request).layer.atCursor.value());
  }
  EXPECT_NEAR(strongest, 1, 0.02);  // Averaging H onto the nodes and then the cursor takes 1 % more.
}

TEST_P(Physics, AGridFinerThanThePictureIsReducedByAveraging) {
  WaveRig rig{executor(), domain(1, 0.5) + sine("at = [0.1, 0]")};
  rig.run(300);
  const WaveRig::Picture full = rig.publish();
  ASSERT_EQ(full.layer.width, 201);
  const WaveRig::Picture small = rig.publish({.region = {{0, -0.2}, {0.8, 0.2}}, .width = 20, .height = 10});
  EXPECT_LE(small.layer.width, 24);
  EXPECT_TRUE(small.layer.extent.contains({0, -0.2}) && small.layer.extent.contains({0.8, 0.2}));
  EXPECT_EQ(small.layer.level, full.layer.level);

  const glm::ivec2 first{(small.layer.extent.min - full.layer.extent.min) / 0.01 + 0.5};
  std::vector<float> expected(small.texels.size());
  for (int j = 0; j < 4 * small.layer.height; ++j) {
    for (int i = 0; i < 4 * small.layer.width; ++i) {
      expected[j / 4 * small.layer.width + i / 4] += full.texels[(first.y + j) * 201 + first.x + i] / 16;
    }
  }
  EXPECT_GT(largestMagnitude(expected), 100);
  EXPECT_LT(largestDifference(small.texels, expected), 1e-3);
}

TEST_P(Physics, TheLevelForTheColoursHoldsStillThroughAPeriod) {
  WaveRig rig{executor(), domain(1, 1) + sine("at = [0, 0]")};
  EXPECT_EQ(rig.publish().layer.level, 0);
  const double young = rig.run(300).publish().layer.level;
  const double first = rig.run(700).publish().layer.level;
  EXPECT_NEAR(young / first, 1, 0.35);
  for (int step = 0; step < 8; ++step) {
    const FieldLayer layer = rig.run(5).publish().layer;
    EXPECT_NEAR(layer.level / first, 1, 0.35);
    EXPECT_GT(layer.peak, layer.level);
  }
}

}  // namespace
}  // namespace fluxarium::fdtd
