#include "compute/scene/units.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

#include "tests/compute/scene/error_of.h"

namespace fluxarium {
namespace {

using testing::HasSubstr;
constexpr double kPi = std::numbers::pi;

std::string refusal(std::string_view text, std::string_view unit) {
  return test::errorOf([&] { parseQuantity(text, unit); });
}

TEST(Units, PrefixedQuantitiesGiveTheNearestDouble) {
  EXPECT_EQ(parseQuantity("2.5 mm", "m"), 0.0025);
  EXPECT_EQ(parseQuantity("4.35cm", "m"), 0.0435);
  EXPECT_EQ(parseQuantity("1.1e+2 nm", "m"), 1.1e-7);
  EXPECT_EQ(parseQuantity(" +1.5 GHz ", "Hz"), 1.5e9);
  EXPECT_EQ(parseQuantity("-.5", "m"), -0.5);
  for (const char* text : {"3 um", "3 \u00B5m", "3 \u03BCm", "3\u00A0um"}) {
    EXPECT_EQ(parseQuantity(text, "m"), 3e-6) << text;
  }
  EXPECT_EQ(parseQuantity("\u22123 dB", "dB"), -3);
}

TEST(Units, ProductsQuotientsAndPowersCombine) {
  EXPECT_EQ(parseQuantity("5 ns/s", "s/s"), 5e-9);
  EXPECT_EQ(parseQuantity("0 S/m", "S/m"), 0);
  EXPECT_EQ(parseQuantity("1e-6 m^2/s", "m^2/s"), 1e-6);
  EXPECT_EQ(parseQuantity("2 mm² s^-1", "m^2/s"), 2e-6);
  EXPECT_EQ(parseQuantity("1 mW / cm^2", "W/m^2"), 10);
  EXPECT_EQ(parseQuantity("1 g/cm^3", "kg/m^3"), 1000);
  EXPECT_EQ(parseQuantity("3 mPa*s", "kg/(m·s)"), 0.003);
  EXPECT_EQ(parseQuantity("4 1/ms", "Hz"), 4000);
  EXPECT_EQ(parseQuantity("50 %", ""), 0.5);
}

TEST(Units, MemoryIsInPowersOfTenOrOfTwo) {
  EXPECT_EQ(parseQuantity("400 MB", "B"), 4e8);
  EXPECT_EQ(parseQuantity("1.5GiB", "B"), 1'610'612'736);
  EXPECT_EQ(parseQuantity("200 KB", "B"), 2e5);
  EXPECT_EQ(formatQuantity(4e8, "B"), "400 MB");
  EXPECT_THROW(parseQuantity("3 dB", "B"), InputError);
  EXPECT_THROW(parseQuantity("3 MB", ""), InputError);
}

TEST(Units, AnglesAndLongTimesConvert) {
  EXPECT_EQ(parseQuantity("180 deg", "rad"), kPi);
  EXPECT_EQ(parseQuantity("-90°", "rad"), -kPi / 2);
  EXPECT_EQ(parseQuantity("2 min", "s"), 120);
  EXPECT_EQ(parseQuantity("1.5 h", "s"), 5400);
  EXPECT_EQ(parseQuantity("730 day", "s"), 730 * 86400);
}

TEST(Units, AWrongUnitSaysWhatWasExpected) {
  EXPECT_EQ(refusal("3 m", "Hz"), R"(expected a frequency such as "1.5 GHz", got "3 m")");
  EXPECT_THAT(refusal("3 dB", ""), HasSubstr("a number with no unit"));
  EXPECT_THAT(refusal("3 deg", "dB"), HasSubstr("a level"));
  EXPECT_THAT(refusal("3 m", "m^3/s"), HasSubstr(R"(such as "1 m^3/s")"));
  EXPECT_THAT(refusal("3 furlong", "m"), HasSubstr(R"("furlong" is not a known unit)"));
}

TEST(Units, AnotherLetterCaseIsTakenOnlyIfItCanMeanOneThing) {
  EXPECT_EQ(parseQuantity("1.5 ghz", "Hz"), 1.5e9);
  EXPECT_EQ(parseQuantity("5 CM", "m"), 0.05);
  EXPECT_EQ(parseQuantity("180 DEG", "rad"), parseQuantity("180 deg", "rad"));
  EXPECT_THAT(refusal("5 nS", "s"), HasSubstr(R"(letter case matters in units; write "ns")"));
  EXPECT_THAT(refusal("5 MM", "m"), testing::AllOf(HasSubstr(R"("mm")"), HasSubstr(R"("Mm")")));
  EXPECT_THAT(refusal("900 mhz", "Hz"), testing::AllOf(HasSubstr(R"("MHz")"), HasSubstr(R"("mHz")")));
}

TEST(Units, MalformedNumbersAreRefused) {
  EXPECT_THAT(refusal("1,5 GHz", "Hz"), HasSubstr("decimal point, not a comma"));
  EXPECT_THAT(refusal("nan", "m"), HasSubstr("must be finite"));
  EXPECT_THAT(refusal("-inf m", "m"), HasSubstr("must be finite"));
  EXPECT_THAT(refusal("1e999", "m"), HasSubstr("too large"));
  EXPECT_THAT(refusal("1e308 km", "m"), HasSubstr("too large"));
  for (const char* text : {"", "mm", "1.2.3", "1 000 m", "+-1", "1 m/", "1 m^", "1 (m", "1 m)", "0x10", "1 m 2 cm"}) {
    EXPECT_THAT(refusal(text, "m"), HasSubstr("expected a length")) << text;
  }
}

TEST(Units, FormattingPicksAnEngineeringPrefix) {
  EXPECT_EQ(formatQuantity(0.01, "m"), "10 mm");
  EXPECT_EQ(formatQuantity(2.35, "m"), "2.35 m");
  EXPECT_EQ(formatQuantity(-0.0, "m"), "0 m");
  EXPECT_EQ(formatQuantity(-1.5e9, "Hz"), "-1.5 GHz");
  EXPECT_EQ(formatQuantity(5e-9, "s/s"), "5 ns/s");
  EXPECT_EQ(formatQuantity(2e-6, "W/m^2"), "2 \u00B5W/m^2");
  EXPECT_EQ(formatQuantity(0.123, "m", 1), "100 mm");
  EXPECT_EQ(formatQuantity(kPi / 6, "rad"), "30°");
}

TEST(Units, RoundingUpMovesToTheNextPrefix) {
  EXPECT_EQ(formatQuantity(0.99999, "m"), "1 m");
  EXPECT_EQ(displayUnitFor(0.99999, "m").symbol, "m");
  EXPECT_EQ(formatBytes(999'900), "1 MB");
}

TEST(Units, SomeUnitsTakeNoPrefix) {
  EXPECT_EQ(formatQuantity(12000, ""), "12000");
  EXPECT_EQ(formatQuantity(0.002, "dB"), "0.002 dB");
  EXPECT_EQ(formatQuantity(1e-6, "m^2/s"), "1e-6 m^2/s");
  EXPECT_EQ(formatQuantity(2000, "kg/m^3"), "2000 kg/m^3");
  EXPECT_EQ(formatQuantity(3600, "s"), "3600 s");
  EXPECT_EQ(formatQuantity(1e-30, "V/m"), "1e-30 V/m");
  EXPECT_EQ(formatQuantity(INFINITY, "m"), "inf m");
}

TEST(Units, DisplayUnitsAndBytesMatchTheFormatting) {
  EXPECT_EQ(displayUnitFor(1.5e9, "Hz").symbol, "GHz");
  EXPECT_EQ(displayUnitFor(1.5e9, "Hz").inSi, 1e9);
  EXPECT_EQ(displayUnitFor(0, "V/m").symbol, "V/m");
  EXPECT_EQ(displayUnitFor(1, "rad").inSi, kPi / 180);
  EXPECT_EQ(formatBytes(1.2e9), "1.2 GB");
  EXPECT_EQ(formatBytes(0), "0 B");
}

TEST(Units, FormattedQuantitiesReadBack) {
  std::mt19937 random{1};
  std::uniform_real_distribution<double> decade{-30, 30};
  for (const std::string_view unit : {"", "m", "Hz", "s", "s/s", "V/m", "W/m^2", "m^2/s", "kg/m^3", "dB", "rad"}) {
    for (int i = 0; i < 500; ++i) {
      const double value = (i % 2 == 0 ? 1 : -1) * std::pow(10.0, decade(random));
      // Only degrees involve a multiplication, and so a rounding each way.
      const double slack = unit == "rad" ? 4e-16 * std::abs(value) : 0;
      ASSERT_NEAR(parseQuantity(formatQuantity(value, unit, 17), unit), value, slack) << unit;
      ASSERT_NEAR(parseQuantity(formatQuantity(value, unit), unit), value, 5e-4 * std::abs(value)) << unit;
    }
  }
}

}  // namespace
}  // namespace fluxarium
