#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "compute/scene/input_error.h"
#include "compute/scene/units.h"
#include "gui/controls/number_spec.h"
#include "gui/plots/value_axis.h"

namespace fluxarium::gui {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

NumberSpec frequency() {
  return {.unit = "Hz", .travel = {1.499e8, 4.9965e9}, .valid = {1e-3, 1e20}, .scale = Scale::Logarithmic};
}

NumberSpec angle() {
  return {.unit = "rad", .travel = {-90 * kDegree, 90 * kDegree}};
}

TEST(NumberSpec, ZeroIsShownAndTypedOverInTheUnitOfItsSlider) {
  const NumberSpec position{.unit = "m", .travel = {-6e-6, 4e-6}};
  EXPECT_EQ(position.format(0), "0 µm");
  EXPECT_DOUBLE_EQ(position.read("0.5", 0), 0.5e-6);
}

TEST(NumberSpec, AZeroThatStandsForAWordIsShownAndTypedAsThat) {
  static constexpr Declaration kLimit{.unit = "m", .initial = "0", .initialNote = "none"};
  const NumberSpec limit = NumberSpec::of({.declaration = &kLimit, .unit = "m", .slider = {{0, 10}}});
  EXPECT_EQ(limit.format(0), "none");
  EXPECT_EQ(limit.format(4), "4 m");
  EXPECT_EQ(limit.read("None", 4), 0);
  EXPECT_EQ(limit.read("3", 0), 3);
}

TEST(NumberSpec, ASliderGivesShortNumbersInOrderFromEndToEnd) {
  for (const NumberSpec& spec : {frequency(), angle(), NumberSpec{.unit = "m", .travel = {-0.4, 4.8}}}) {
    EXPECT_EQ(spec.valueAt(0), spec.travel.min);
    EXPECT_EQ(spec.valueAt(spec.lastPosition()), spec.travel.max);
    for (int position = 1; position < spec.lastPosition(); ++position) {
      const double value = spec.valueAt(position);
      ASSERT_GE(value, spec.valueAt(position - 1));
      ASSERT_NEAR(spec.positionOf(value), position, 5);
      ASSERT_EQ(writtenValue(value, spec.unit).text(), formatQuantity(value, spec.unit, 3));
    }
  }
}

TEST(NumberSpec, TheMiddleOfALogarithmicSliderIsTheGeometricMean) {
  const NumberSpec spec{.travel = {1, 100}, .scale = Scale::Logarithmic};
  EXPECT_EQ(spec.valueAt(spec.lastPosition() / 2), 10);
  EXPECT_EQ(spec.positionOf(1e6), spec.lastPosition());
}

TEST(NumberSpec, AnIntegerSliderHasAPositionForEachValue) {
  const NumberSpec spec{.travel = {2, 48}, .integer = true};
  EXPECT_EQ(spec.lastPosition(), 46);
  EXPECT_EQ(spec.valueAt(6), 8);
}

TEST(NumberSpec, ABareNumberIsInTheUnitShownUnlessOnlySiMakesSense) {
  EXPECT_DOUBLE_EQ(frequency().read("2", 1.5e9), 2e9);
  EXPECT_DOUBLE_EQ(frequency().read("8", 1.5e9), 8e9);
  EXPECT_DOUBLE_EQ(frequency().read("300", 9e8), 3e8);
  EXPECT_DOUBLE_EQ(frequency().read("2e9", 1.5e9), 2e9);
  EXPECT_DOUBLE_EQ(frequency().read("2 Hz", 1.5e9), 2);
  EXPECT_DOUBLE_EQ(angle().read("1", 0), kDegree);
  EXPECT_THROW(frequency().read("2 m", 1.5e9), InputError);
  EXPECT_THROW(frequency().read("1e305", 1.5e9), InputError);
}

std::vector<glm::dvec2> levelLine(double value) {
  return std::vector<glm::dvec2>(200, {0, value});
}

TEST(ValueAxis, CutsOffANarrowSpikeAndNamesItButHoldsABroadOne) {
  auto line = levelLine(3000);
  line[50].y = 87'000;
  ValueAxis axis;
  axis.follow({line});
  EXPECT_EQ(axis.span().high, 10'000);
  EXPECT_EQ(axis.cutOff(), 87'000);

  std::fill_n(line.begin() + 50, 8, glm::dvec2{0, 87'000});
  axis.follow({line});
  EXPECT_EQ(axis.span().high, 100'000);
  EXPECT_FALSE(axis.cutOff());
}

TEST(ValueAxis, GivesEachSideOfZeroTheRoomItNeeds) {
  for (const auto& [a, b, low, high] :
       {std::array{9.0, 1.0, 0.0, 10.0}, {9.0, -0.1, -2.5, 10.0}, {9.0, -4.0, -10.0, 10.0}, {-9.0, 0.0, -10.0, 0.0}}) {
    ValueAxis axis;
    axis.follow({levelLine(a), levelLine(b)});
    EXPECT_EQ(axis.span().low, low) << a << ' ' << b;
    EXPECT_EQ(axis.span().high, high) << a << ' ' << b;
  }
}

TEST(ValueAxis, LeavesOutZeroForAWaveGaugeAndDoesNotMagnifyItsNoise) {
  ValueAxis axis;
  axis.follow({levelLine(0.27), levelLine(0.33)});
  EXPECT_DOUBLE_EQ(axis.span().low, 0.25);
  EXPECT_DOUBLE_EQ(axis.span().high, 0.35);
  axis.follow({levelLine(0.3), levelLine(0.300001)});
  EXPECT_DOUBLE_EQ(axis.span().low, 0.29);
  EXPECT_DOUBLE_EQ(axis.span().high, 0.31);
  axis.follow({levelLine(0.1), levelLine(0.33)});
  EXPECT_EQ(axis.span().low, 0);
}

TEST(ValueAxis, EndsOnRoundDegreesForAnAngle) {
  ValueAxis axis{kDegree};
  axis.follow({levelLine(4 * kDegree), levelLine(0)});
  EXPECT_DOUBLE_EQ(axis.span().high, 5 * kDegree);
}

}  // namespace
}  // namespace fluxarium::gui
